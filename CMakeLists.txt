cmake_minimum_required(VERSION 3.18)
# ITK's package looks for HDF5, which needs the C language.
project(OclImaging VERSION 0.1.0 LANGUAGES C CXX)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(OclImaging_BUILD_APPS "Build the command-line programs" ${is_top_level})
option(OclImaging_BUILD_EXAMPLES "Build the examples and the benchmark" ${is_top_level})
option(OclImaging_BUILD_TESTING "Build the tests" ${is_top_level})
option(OclImaging_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/OclImagingBuildSettings.cmake)
include(cmake/OclImagingDependencies.cmake)

add_subdirectory(src)
add_subdirectory(src/elastix)
include(cmake/OclImagingPackage.cmake)

if(OclImaging_BUILD_APPS)
  add_subdirectory(apps)
endif()
if(OclImaging_BUILD_EXAMPLES)
  add_subdirectory(examples)
  add_subdirectory(benchmark)
endif()
if(OclImaging_BUILD_TESTING)
  enable_testing()
  add_subdirectory(test)
endif()
