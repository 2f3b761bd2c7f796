# The CMake package, what is installed, and the packages. The folders below the prefix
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
file(GLOB package_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/package/*.cmake)
foreach(file IN LISTS package_files)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${package_folder}/${name} COPYONLY)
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

include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)

# Installs what the program prints when given the remaining arguments. It does not pass through the
# build folder, so that several installations can be made at once.
function(layerlint_install_output destination name)
  install(DIRECTORY DESTINATION ${destination})
  install(CODE "set(file \"\${CMAKE_INSTALL_PREFIX}/${destination}/${name}\")
    execute_process(COMMAND [[$<TARGET_FILE:layerlint>]] ${ARGN} OUTPUT_VARIABLE text
                    COMMAND_ERROR_IS_FATAL ANY)
    file(WRITE \"\$ENV{DESTDIR}\${file}\" \"\${text}\")
    file(CHMOD \"\$ENV{DESTDIR}\${file}\" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${file}\")")
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  layerlint_install_output(share/man/man1 layerlint.1 man)
  layerlint_install_output(share/bash-completion/completions layerlint "complete bash")
  layerlint_install_output(share/zsh/vendor-completions _layerlint "complete zsh")
  layerlint_install_output(share/fish/vendor_completions.d layerlint.fish "complete fish")
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/StaticProgram.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/Packages.cmake)
endif()
