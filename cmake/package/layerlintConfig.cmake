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
  add_executable(layerlint::layerlint IMPORTED GLOBAL)
  set_target_properties(layerlint::layerlint PROPERTIES IMPORTED_LOCATION "${layerlint_EXECUTABLE}")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/LayerlintAddTarget.cmake")
