if(NOT TARGET OclImagingDeviceLayer)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(OclImagingDeviceTests "${PROJECT_SOURCE_DIR}/test/registration/Phantom.cxx" ${sources})
target_link_libraries(OclImagingDeviceTests PRIVATE OclImagingElastix OclImagingTestSupport)
target_compile_options(OclImagingDeviceTests PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")

gtest_add_tests(TARGET OclImagingDeviceTests TEST_PREFIX devices. TEST_LIST tests)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${OclImaging_TEST_ENVIRONMENT}")
