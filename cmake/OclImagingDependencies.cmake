# Finds ITK and OpenCL. itk-module.cmake is the one list of the ITK modules that the library needs.

function(itk_module name)
  cmake_parse_arguments(module "ENABLE_SHARED;EXCLUDE_FROM_DEFAULT" "DESCRIPTION" "DEPENDS" ${ARGN})
  set(OclImaging_ITK_MODULES ${module_DEPENDS} PARENT_SCOPE)
endfunction()
include("${PROJECT_SOURCE_DIR}/itk-module.cmake")

find_package(ITK 5.2 REQUIRED)
# Sets OclImaging_ITK_LIBRARIES and OclImaging_ITK_INCLUDE_DIRS.
itk_module_config(OclImaging_ITK ${OclImaging_ITK_MODULES})

find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
find_path(OpenCLHeadersCpp_INCLUDE_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED)

# For a folder of programs that read or write files: registers ITK's file formats.
macro(oclimaging_use_itk_io)
  include("${ITK_USE_FILE}")
  include_directories(SYSTEM ${ITK_INCLUDE_DIRS})
endmacro()
