oclimaging_use_itk_io()

foreach(example IN ITEMS AtlasSegmentation BrainPyramid OwnKernel PyramidRegistration ResidentPipeline)
  add_executable(${example} ${example}.cxx)
  target_link_libraries(${example} PRIVATE OclImaging::OclImaging ${ITK_LIBRARIES})
endforeach()

if(TARGET OclImaging::Factories)
  add_executable(RegistrationV4 RegistrationV4.cxx)
  target_link_libraries(RegistrationV4 PRIVATE OclImaging::Factories ${ITK_LIBRARIES})
endif()

# ITK's registration templates take longer to optimise than these examples take to run.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set_source_files_properties(AtlasSegmentation.cxx OwnKernel.cxx PyramidRegistration.cxx RegistrationV4.cxx
    ResidentPipeline.cxx PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()
