# The CMake package, what is installed, and the .deb and the tarball. The folders below the prefix
# are fixed, because the program and the package find each other and their data from their own place.
include(CMakePackageConfigHelpers)
option(LAYERLINT_INSTALL "Add layerlint to 'cmake --install'" ${PROJECT_IS_TOP_LEVEL})

# For add_subdirectory and FetchContent.
include(${CMAKE_CURRENT_LIST_DIR}/package/LayerlintAddTarget.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
  # layerlint is no part of the project that it checks.
  set_property(GLOBAL PROPERTY LAYERLINT_SUBPROJECT_FOLDER "${PROJECT_SOURCE_DIR}")
  set_target_properties(layerlint layerlint_core PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

# With the package in the build folder, that folder serves as a prefix too.
set(package_folder ${PROJECT_BINARY_DIR}/share/cmake/layerlint)
foreach(name layerlintConfig LayerlintAddTarget LayerlintDescribe)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/package/${name}.cmake ${package_folder}/${name}.cmake
                 COPYONLY)
endforeach()
write_basic_package_version_file(${package_folder}/layerlintConfigVersion.cmake
  VERSION ${PROJECT_VERSION} COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

if(NOT LAYERLINT_INSTALL)
  return()
endif()

install(TARGETS layerlint RUNTIME DESTINATION bin)
install(DIRECTORY ${package_folder} DESTINATION share/cmake)
install(DIRECTORY rules docs DESTINATION share/layerlint)
install(DIRECTORY ${LAYERLINT_CLANG_HEADERS}/ DESTINATION share/layerlint/clang/include)

# Clang and CLI11 are compiled in, and their licences ask that their notices go along.
find_file(LAYERLINT_LLVM_NOTICE NAMES copyright LICENSE.TXT NO_DEFAULT_PATH
  PATHS /usr/share/doc/libclang-${llvm_major}-dev /usr/share/licenses/clang /usr/share/licenses/llvm
        ${llvm_libraries}/..
  DOC "LLVM's licence notice, which is installed with layerlint")
find_file(LAYERLINT_APACHE_LICENCE Apache-2.0 NO_DEFAULT_PATH PATHS /usr/share/common-licenses
  DOC "The text of the Apache licence, where LLVM's notice only refers to it")
find_file(LAYERLINT_CLI11_NOTICE NAMES copyright LICENSE NO_DEFAULT_PATH
  PATHS /usr/share/doc/libcli11-dev /usr/share/licenses/cli11 /usr/share/licenses/cli11-devel
  DOC "CLI11's licence notice, which is installed with layerlint")
foreach(part LLVM CLI11)
  if(LAYERLINT_${part}_NOTICE)
    install(FILES ${LAYERLINT_${part}_NOTICE} DESTINATION share/layerlint/licenses RENAME ${part}.txt)
  else()
    install(CODE "message(WARNING \"${part}'s licence notice was not found. Before you pass this \
installation on, set LAYERLINT_${part}_NOTICE to its path and install again.\")")
  endif()
endforeach()
if(LAYERLINT_APACHE_LICENCE)
  install(FILES ${LAYERLINT_APACHE_LICENCE} DESTINATION share/layerlint/licenses RENAME Apache-2.0.txt)
endif()

# Installs what the program prints when given the remaining arguments.
function(layerlint_install_output destination name)
  set(file "${PROJECT_BINARY_DIR}/generated/${name}")
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
  install(CODE "file(REMOVE [[${file}]])
    execute_process(COMMAND [[$<TARGET_FILE:layerlint>]] ${ARGN} OUTPUT_FILE [[${file}]]
                    COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${destination})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  layerlint_install_output(share/man/man1 layerlint.1 man)
  layerlint_install_output(share/bash-completion/completions layerlint "complete bash")
  layerlint_install_output(share/zsh/vendor-completions _layerlint "complete zsh")
  layerlint_install_output(share/fish/vendor_completions.d layerlint.fish "complete fish")
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/Packages.cmake)
endif()
