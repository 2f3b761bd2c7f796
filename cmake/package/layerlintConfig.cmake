# find_package(layerlint): the imported program layerlint::layerlint, and layerlint_add_target.
if(CMAKE_VERSION VERSION_LESS 3.21)
  set(layerlint_FOUND FALSE)
  set(layerlint_NOT_FOUND_MESSAGE "layerlint needs CMake 3.21 or newer; this is ${CMAKE_VERSION}.")
  return()
endif()

if(NOT TARGET layerlint::layerlint)
  get_filename_component(layerlint_EXECUTABLE "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(layerlint_EXECUTABLE "${layerlint_EXECUTABLE}/../../../bin/layerlint"
                         ABSOLUTE)
  if(NOT EXISTS "${layerlint_EXECUTABLE}")
    set(layerlint_FOUND FALSE)
    set(layerlint_NOT_FOUND_MESSAGE
        "${layerlint_EXECUTABLE} is missing; build or install layerlint again.")
    return()
  endif()
  execute_process(COMMAND "${layerlint_EXECUTABLE}" --version RESULT_VARIABLE _layerlint_result
                  OUTPUT_QUIET ERROR_VARIABLE _layerlint_errors)
  if(NOT _layerlint_result EQUAL 0)
    set(layerlint_FOUND FALSE)
    string(REGEX REPLACE "\n.*" "" _layerlint_errors "${_layerlint_errors}")
    set(layerlint_NOT_FOUND_MESSAGE "${layerlint_EXECUTABLE} does not run on this machine, which is \
${CMAKE_HOST_SYSTEM_NAME} on ${CMAKE_HOST_SYSTEM_PROCESSOR}. Get a package for that processor, or \
build layerlint from source. It ended with: ${_layerlint_result} ${_layerlint_errors}")
    return()
  endif()

  add_executable(layerlint::layerlint IMPORTED GLOBAL)
  set_target_properties(layerlint::layerlint PROPERTIES IMPORTED_LOCATION "${layerlint_EXECUTABLE}")
  # A new target takes these from the project. But this program runs on the build machine, and has
  # one file for all configurations.
  set_property(TARGET layerlint::layerlint PROPERTY CROSSCOMPILING_EMULATOR)
  set_property(TARGET layerlint::layerlint PROPERTY TEST_LAUNCHER)
  foreach(_layerlint_configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "MAP_IMPORTED_CONFIG_${_layerlint_configuration}" _layerlint_property)
    set_property(TARGET layerlint::layerlint PROPERTY "${_layerlint_property}")
  endforeach()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/LayerlintAddTarget.cmake")
