# Finds what the libraries need besides ITK, and says which parts of ITK they use.

include("${CMAKE_CURRENT_LIST_DIR}/OclImagingItkModules.cmake")
if(OclImaging_IN_ITK_TREE)
  set(ITK_BUILD_SHARED ${BUILD_SHARED_LIBS})
endif()

# ITK's tree has a FindOpenCL.cmake of its own, which defines no target. The packages run this code too.
set(OclImaging_FIND_OPENCL [[
set(_oclimaging_module_path "${CMAKE_MODULE_PATH}")
set(CMAKE_MODULE_PATH "")
find_package(OpenCL QUIET)
find_package(Threads QUIET)
set(CMAKE_MODULE_PATH "${_oclimaging_module_path}")
]])
cmake_language(EVAL CODE "${OclImaging_FIND_OPENCL}")
if(NOT OpenCL_FOUND)
  message(FATAL_ERROR "OpenCL was not found. Install its headers and loader (Debian: ocl-icd-opencl-dev), "
    "or set OpenCL_INCLUDE_DIR and OpenCL_LIBRARY.")
endif()
find_path(OpenCLHeadersCpp_INCLUDE_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED)

# After itk_module_config(<prefix> ...). ITK 6 has a target for each module, and its plain lists of libraries name
# imported targets that other folders cannot see.
macro(oclimaging_prefer_module_targets prefix)
  if(${prefix}_INTERFACE_LIBRARIES)
    set(${prefix}_LIBRARIES ${${prefix}_INTERFACE_LIBRARIES})
  endif()
endmacro()

# For a folder of programs that read or write files: registers ITK's file formats, and sets ITK_LIBRARIES.
macro(oclimaging_use_itk_io)
  if(OclImaging_IN_ITK_TREE)
    itk_module_config(ITK ${OclImaging_ITK_MODULES} ${OclImaging_ELASTIX_ITK_MODULES} ${OclImaging_FORMAT_ITK_MODULES})
  endif()
  oclimaging_prefer_module_targets(ITK)
  include("${ITK_USE_FILE}")
  include_directories(SYSTEM ${ITK_INCLUDE_DIRS})
endmacro()
