include("${CMAKE_CURRENT_LIST_DIR}/cmake/OclImagingItkModules.cmake")

# ITK builds these first, and does not link the main library to them.
set(OclImaging_UNLINKED_ITK_MODULES ${OclImaging_ELASTIX_ITK_MODULES} ${OclImaging_FACTORIES_ITK_MODULES})
if(OclImaging_BUILD_APPS AND ITK_SOURCE_DIR)
  list(APPEND OclImaging_UNLINKED_ITK_MODULES ${OclImaging_FORMAT_ITK_MODULES})
endif()
list(REMOVE_ITEM OclImaging_UNLINKED_ITK_MODULES ${OclImaging_ITK_MODULES})

itk_module(OclImaging
  ENABLE_SHARED
  DEPENDS ${OclImaging_ITK_MODULES}
  COMPILE_DEPENDS ${OclImaging_UNLINKED_ITK_MODULES}
  TEST_DEPENDS ITKGoogleTest ${OclImaging_FORMAT_ITK_MODULES}
  DESCRIPTION
    "Filters and registration pyramids that give ITK's answer on any OpenCL device."
  EXCLUDE_FROM_DEFAULT
)
