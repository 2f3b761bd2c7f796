# The CMakeLists.txt of layerlint's tarball, which FetchContent_MakeAvailable reads. It builds
# nothing, and defines layerlint_add_target.
set(layerlint_FOUND TRUE)
include("${CMAKE_CURRENT_LIST_DIR}/share/cmake/layerlint/layerlintConfig.cmake")
if(NOT layerlint_FOUND)
  message(FATAL_ERROR "${layerlint_NOT_FOUND_MESSAGE}")
endif()
