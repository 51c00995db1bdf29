if(NOT TARGET itkocl)
  return()
endif()

add_library(OclImagingProgramTest STATIC ProgramTest.cxx)
target_link_libraries(OclImagingProgramTest PUBLIC OclImagingTestSupport)
add_dependencies(OclImagingProgramTest itkocl)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
list(FILTER sources EXCLUDE REGEX "/(ExampleTest|ProgramTest)\\.cxx$")
find_package(TIFF REQUIRED)
add_executable(OclImagingAppsTests ${sources})
target_link_libraries(OclImagingAppsTests PRIVATE OclImagingProgramTest OclImagingIo TIFF::TIFF)
oclimaging_precompile_headers(OclImagingAppsTests REUSE_FROM OclImagingTestSupport)
add_dependencies(OclImagingAppsTests elastix-ocl transformix-ocl)

if(TARGET BrainPyramid)
  target_sources(OclImagingAppsTests PRIVATE ExampleTest.cxx)
  add_dependencies(OclImagingAppsTests BrainPyramid)
endif()

gtest_add_tests(TARGET OclImagingAppsTests TEST_PREFIX apps. TEST_LIST tests)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${OclImaging_TEST_ENVIRONMENT}")
