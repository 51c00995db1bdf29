# It stands alone, so that it can be taken to any machine that has PoCL.
file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(OclImagingDeviceLayer MODULE ${sources})
target_include_directories(OclImagingDeviceLayer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(OclImagingDeviceLayer PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(OclImagingDeviceLayer PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
