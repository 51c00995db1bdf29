oclimaging_use_itk_io()

add_executable(BrainPyramid BrainPyramid.cxx)
target_link_libraries(BrainPyramid PRIVATE OclImaging::OclImaging ${ITK_LIBRARIES})
