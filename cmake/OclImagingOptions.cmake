# Chooses the way to build (see docs/how-to/build.md) and declares the options. Sets:
#   OclImaging_IN_ITK_TREE     ITK's own build added this folder
#   OclImaging_AS_ITK_MODULE   ITK's module macros drive the build, in its tree or against its build tree
#   OclImaging_STANDS_ALONE    neither of those, and not part of another project

include(CMakeDependentOption)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
# ITK_SOURCE_DIR would not tell: it is also set in a project that builds ITK beside this one.
string(COMPARE EQUAL "${itk-module}" OclImaging OclImaging_IN_ITK_TREE)

if(OclImaging_IN_ITK_TREE)
  set(OclImaging_AS_ITK_MODULE ON)
else()
  find_package(ITK 5.2 REQUIRED)
  set(is_build_tree OFF)
  if(EXISTS "${ITK_CMAKE_DIR}/ITKModuleMacros.cmake")
    set(is_build_tree ON)
  endif()
  cmake_dependent_option(OclImaging_AS_ITK_MODULE "Add this module to the ITK build tree in ITK_DIR" ON
    "is_top_level;is_build_tree" OFF)
endif()

set(OclImaging_STANDS_ALONE OFF)
if(is_top_level AND NOT OclImaging_AS_ITK_MODULE)
  set(OclImaging_STANDS_ALONE ON)
endif()

option(OclImaging_BUILD_APPS "Build the command-line programs" ${OclImaging_STANDS_ALONE})
cmake_dependent_option(OclImaging_BUILD_PYTHON "Build the extension of the Python package oclimaging, as pip does" OFF
  OclImaging_BUILD_APPS OFF)
# The examples use parts of ITK that the module does not depend on, and a module's tests follow BUILD_TESTING.
cmake_dependent_option(OclImaging_BUILD_EXAMPLES "Build the examples and the benchmark" ${OclImaging_STANDS_ALONE}
  "NOT OclImaging_IN_ITK_TREE" OFF)
cmake_dependent_option(OclImaging_BUILD_TESTING "Build the tests" ${OclImaging_STANDS_ALONE}
  "NOT OclImaging_AS_ITK_MODULE" OFF)
# Minutes of compile time, which a parent project should not pay unasked.
set(is_own_build OFF)
if(is_top_level OR OclImaging_IN_ITK_TREE)
  set(is_own_build ON)
endif()
option(OclImaging_BUILD_FACTORIES "Build OclImaging::Factories and the autoload plug-in" ${is_own_build})
set(OclImaging_OVERRIDE_PIXELS "unsigned char;short;unsigned short;float;double" CACHE STRING
  "The pixel types that OclImaging::Factories and the plug-in cover")
set(OclImaging_OVERRIDE_DIMENSIONS "2;3" CACHE STRING "The dimensions that they cover")
cmake_dependent_option(OclImaging_BUILD_ELASTIX "Build OclImaging::Elastix" ON
  "OclImaging_STANDS_ALONE;NOT OclImaging_BUILD_APPS;NOT OclImaging_BUILD_EXAMPLES;NOT OclImaging_BUILD_TESTING" ON)
# Few launchers other than ccache can handle them.
set(can_precompile OFF)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND "${CMAKE_CXX_COMPILER_LAUNCHER}" MATCHES "^$|(^|/)ccache$")
  set(can_precompile ON)
endif()
cmake_dependent_option(OclImaging_PRECOMPILE_HEADERS "Precompile the headers of ITK and the standard library" ON
  "OclImaging_STANDS_ALONE;can_precompile" OFF)
option(OclImaging_OPTIMISE_BENCHMARKS "Build the benchmarks to be run, and not only to check their code" ON)
option(OclImaging_OPTIMISE_FACTORIES "Optimise ITK's code in the overrides, which takes longest of all to compile" ON)
option(OclImaging_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(OclImaging_BUILD_TESTING)
  enable_testing()
endif()
if(is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
