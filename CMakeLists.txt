cmake_minimum_required(VERSION 3.25)
project(layerlint VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Holds a C++ project's includes to its layering rules")

option(LAYERLINT_BUILD_TESTS "Build layerlint's tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LAYERLINT_WERROR "Treat compiler warnings in layerlint as errors" OFF)
option(LAYERLINT_UNITY_BUILD "Compile each folder of layerlint as one translation unit" ON)
set(LAYERLINT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
endif()

include(cmake/BuildSettings.cmake)
include(cmake/ClangLibraries.cmake)
add_subdirectory(tool)
include(cmake/Install.cmake OPTIONAL)

if(LAYERLINT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
