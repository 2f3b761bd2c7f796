# Defines layerlint_clang, and LAYERLINT_CLANG_HEADERS: the folder of Clang's own <stddef.h>.
#
# Clang is linked statically, because loading its shared library takes longer than a whole check
# from the cache. Debian's CMake package for Clang always links the shared LLVM, so llvm-config
# is asked instead.
set(LAYERLINT_LLVM_VERSION 19 CACHE STRING "The major version of Clang and LLVM: 19 or 22")
find_program(LAYERLINT_LLVM_CONFIG NAMES llvm-config-${LAYERLINT_LLVM_VERSION} llvm-config)
if(NOT LAYERLINT_LLVM_CONFIG)
  message(FATAL_ERROR "layerlint needs Clang's and LLVM's development files. On Debian: apt install "
    "libclang-${LAYERLINT_LLVM_VERSION}-dev llvm-${LAYERLINT_LLVM_VERSION}-dev. "
    "Elsewhere, set LAYERLINT_LLVM_CONFIG to the path of llvm-config.")
endif()

function(layerlint_ask_llvm result)
  execute_process(COMMAND ${LAYERLINT_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

layerlint_ask_llvm(llvm_version --version)
layerlint_ask_llvm(llvm_includes --includedir)
layerlint_ask_llvm(llvm_libraries --libdir)
string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")

set(llvm_components support option frontendopenmp frontendhlsl frontenddriver windowsdriver
                    profiledata mcparser targetparser)
layerlint_ask_llvm(llvm_archives --link-static --libfiles ${llvm_components})
separate_arguments(llvm_archives UNIX_COMMAND "${llvm_archives}")

# Dependents first. Options and AnalysisLifetimeSafety are not in every version.
set(clang_archives "")
foreach(name Tooling ToolingInclusionsStdlib Frontend Driver Options Parse Serialization Sema
             APINotes Edit AnalysisLifetimeSafety Analysis ASTMatchers AST Support Lex Basic)
  if(EXISTS ${llvm_libraries}/libclang${name}.a)
    list(APPEND clang_archives ${llvm_libraries}/libclang${name}.a)
  endif()
endforeach()
if(NOT clang_archives)
  message(FATAL_ERROR "Clang's static libraries are not in ${llvm_libraries}. "
    "On Debian: apt install libclang-${llvm_major}-dev")
endif()

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(LAYERLINT_ZSTD zstd REQUIRED)

# libc++ installs its <cxxabi.h> and <unwind.h> beside LLVM's headers, where they would hide GCC's.
set(llvm_headers ${PROJECT_BINARY_DIR}/llvm-include)
file(MAKE_DIRECTORY ${llvm_headers})
foreach(folder clang clang-c llvm llvm-c)
  file(CREATE_LINK ${llvm_includes}/${folder} ${llvm_headers}/${folder} SYMBOLIC)
endforeach()

add_library(layerlint_clang INTERFACE)
target_include_directories(layerlint_clang SYSTEM INTERFACE ${llvm_headers})
target_link_libraries(layerlint_clang INTERFACE
  ${clang_archives} ${llvm_archives} ZLIB::ZLIB ${LAYERLINT_ZSTD} Threads::Threads ${CMAKE_DL_LIBS})
set(LAYERLINT_CLANG_HEADERS ${llvm_libraries}/clang/${llvm_major}/include)
