# Settings for `cpack -G TGZ` and `cpack -G DEB`.

set(itk_version ${ITK_VERSION_MAJOR}.${ITK_VERSION_MINOR})

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR "The OclImaging Authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The maintainer that packages name")
mark_as_advanced(CPACK_PACKAGE_CONTACT)
set(CPACK_PACKAGE_FILE_NAME
  "OclImaging-${PROJECT_VERSION}-ITK${itk_version}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION
  "Programs, libraries and headers, built for ITK ${itk_version}.\nAn OpenCL driver is needed to use a device.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "/build[^/]*/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
# What a project needs to compile against the package.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libinsighttoolkit5-dev, libfftw3-dev, ocl-icd-opencl-dev, opencl-clhpp-headers")

include(CPack)
