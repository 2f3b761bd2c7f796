find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
list(FILTER test_sources INCLUDE REGEX "(_test|/tests/support/[^/]*)\\.cpp$")
add_executable(layerlint_tests ${test_sources})
target_include_directories(layerlint_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(layerlint_tests PRIVATE layerlint_core GTest::gmock_main)
# Tests spend their time in the program; optimising them would only slow the build.
target_compile_options(layerlint_tests PRIVATE -O0)
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
  "LAYERLINT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";LAYERLINT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
target_precompile_headers(layerlint_tests PRIVATE <gmock/gmock.h> <algorithm> <chrono> <functional>
  <mutex> <optional> <random> <span> <thread> <unordered_map> <variant>)
add_dependencies(layerlint_tests layerlint)
if(TARGET layerlint_static)
  add_dependencies(layerlint_tests layerlint_static)
endif()
gtest_discover_tests(layerlint_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES TIMEOUT 1800)

add_subdirectory(bench)
add_subdirectory(fuzz)
