# The CMakeLists.txt of layerlint's tarball, which FetchContent_MakeAvailable reads. It builds
# nothing, and has the effect of find_package(layerlint REQUIRED).
set(layerlint_FOUND TRUE)
include("${CMAKE_CURRENT_LIST_DIR}/share/cmake/layerlint/layerlintConfig.cmake")
if(NOT layerlint_FOUND)
  message(FATAL_ERROR "${layerlint_NOT_FOUND_MESSAGE}")
endif()
set(layerlint_FOUND TRUE PARENT_SCOPE)
