cmake_minimum_required(VERSION 3.18)
# ITK's package looks for HDF5, which needs the C language.
project(OclImaging VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "ITK filters and registration pyramids on any OpenCL device")

include(cmake/OclImagingOptions.cmake)
include(cmake/OclImagingBuildSettings.cmake)
include(cmake/OclImagingDependencies.cmake)
include(cmake/OclImagingLibrary.cmake)
include(cmake/OclImagingFilterList.cmake)
include(cmake/OclImagingForwardingHeaders.cmake)
if(SKBUILD AND is_top_level)
  include(cmake/OclImagingWheel.cmake)
endif()

if(OclImaging_AS_ITK_MODULE)
  # ITK adds src/, test/ and wrapping/, and writes the package.
  include(cmake/OclImagingItkModule.cmake)
else()
  add_subdirectory(src)
  include(cmake/OclImagingPackage.cmake)
endif()

oclimaging_add_forwarding_headers()

if(OclImaging_BUILD_APPS)
  add_subdirectory(src/io)
  add_subdirectory(apps)
endif()
if(OclImaging_BUILD_EXAMPLES)
  add_subdirectory(examples)
  add_subdirectory(benchmark)
endif()
if(OclImaging_BUILD_TESTING)
  add_subdirectory(test)
endif()
if(OclImaging_STANDS_ALONE)
  include(cmake/OclImagingCPack.cmake)
endif()
