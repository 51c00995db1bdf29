add_executable(OclImagingLargeTests LargeRegistrationTest.cxx LargeTest.cxx)
target_link_libraries(OclImagingLargeTests PRIVATE OclImagingElastix OclImagingTestSupport)
gtest_add_tests(TARGET OclImagingLargeTests TEST_LIST tests)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${OclImaging_TEST_ENVIRONMENT}" LABELS large RUN_SERIAL ON)
