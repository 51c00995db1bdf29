# Describes this module to ITK's macros, and hands the build to them.

# Every library of oclimaging_add_library(). ITK reads the list before it adds src/.
set(OclImaging_LIBRARIES OclImaging OclImagingElastix)
if(OclImaging_BUILD_FACTORIES)
  list(APPEND OclImaging_LIBRARIES OclImagingFactories)
endif()
set(OclImaging_INCLUDE_DIRS "${PROJECT_BINARY_DIR}/include")
set(OclImaging_SYSTEM_INCLUDE_DIRS ${OpenCL_INCLUDE_DIRS} "${OpenCLHeadersCpp_INCLUDE_DIR}")
list(REMOVE_ITEM OclImaging_SYSTEM_INCLUDE_DIRS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})

# Runs in find_package(ITK), to define the imported targets that our libraries link to.
set(OclImaging_EXPORT_CODE_INSTALL "${OclImaging_FIND_OPENCL}")
# A build tree stays on this machine, so it can name the loader that was found.
set(OclImaging_EXPORT_CODE_BUILD "
set(OpenCL_INCLUDE_DIR \"${OpenCL_INCLUDE_DIR}\" CACHE PATH \"The folder that holds CL/cl.h\")
set(OpenCL_LIBRARY \"${OpenCL_LIBRARY}\" CACHE FILEPATH \"The OpenCL loader\")
${OclImaging_EXPORT_CODE_INSTALL}")

if(OclImaging_IN_ITK_TREE)
  itk_module_impl()
else()
  list(APPEND CMAKE_MODULE_PATH "${ITK_CMAKE_DIR}")
  include(ITKModuleExternal)
endif()
