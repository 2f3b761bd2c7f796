# The target layerlint_static: the program's objects linked a second time, with archives in the
# place of all shared libraries, so that it runs on any Linux. `cmake/dist/pack` ships it.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR LAYERLINT_SANITIZE)
  return()
endif()

set(archives "")
foreach(name fyaml expat z zstd c)
  find_library(LAYERLINT_ARCHIVE_${name} lib${name}.a)
  if(NOT LAYERLINT_ARCHIVE_${name})
    message(STATUS "There is no lib${name}.a, so layerlint_static cannot be built")
    return()
  endif()
  list(APPEND archives ${LAYERLINT_ARCHIVE_${name}})
endforeach()
list(POP_BACK archives)  # The compiler adds the C library itself, after the C++ library.

add_executable(layerlint_static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:layerlint>)
add_dependencies(layerlint_static layerlint)
# Named as a file, layerlint_core does not bring its shared libraries along.
target_link_libraries(layerlint_static PRIVATE layerlint_settings $<TARGET_FILE:layerlint_core>
                      ${clang_archives} ${llvm_archives} ${archives} Threads::Threads)
target_link_options(layerlint_static PRIVATE -static -s -Wl,--gc-sections)
set_target_properties(layerlint_static PROPERTIES LINKER_LANGUAGE CXX OUTPUT_NAME layerlint
                      RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/static>)

# Installed over the default components, this one makes an installation static.
install(TARGETS layerlint_static RUNTIME DESTINATION bin COMPONENT static EXCLUDE_FROM_ALL)
layerlint_install_notice(libfyaml STATIC libfyaml-dev libfyaml)
layerlint_install_notice(Expat STATIC libexpat1-dev expat)
layerlint_install_notice(zlib STATIC zlib1g-dev zlib)
layerlint_install_notice(Zstandard STATIC libzstd-dev zstd libzstd)
layerlint_install_notice(glibc STATIC libc6-dev glibc)
layerlint_install_notice(GCC STATIC libstdc++6 gcc-libs libstdc++)

foreach(name METADATA WHEEL)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/dist/${name}.in ${PROJECT_BINARY_DIR}/static/${name} @ONLY)
endforeach()
