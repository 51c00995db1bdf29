file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(OclImagingV4Tests ${sources})
target_link_libraries(OclImagingV4Tests PRIVATE OclImagingTestSupport)
target_compile_options(OclImagingV4Tests PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")

add_tests_by_file(OclImagingV4Tests v4.)

# Groups of one item, and no double precision for the double images.
if(TARGET OclImagingDeviceLayer)
  add_test(NAME devices.v4 COMMAND OclImagingV4Tests --gtest_filter=*.KernelsStayInBounds:*.UploadsOnce*)
  set_tests_properties(devices.v4 PROPERTIES ENVIRONMENT
    "${OclImaging_TEST_ENVIRONMENT};ITK_OCL_TEST_PROFILE=minimum;LD_PRELOAD=$<TARGET_FILE:OclImagingDeviceLayer>")
endif()

# Oclgrind 21 lacks an intrinsic that its optimizer leaves behind.
if(OCLGRIND_PROGRAM)
  add_test(NAME v4.Oclgrind COMMAND "${OCLGRIND_PROGRAM}" --check-api --data-races --local-mem-size 16384
    --max-wgsize 16 --build-options -cl-opt-disable $<TARGET_FILE:OclImagingV4Tests> --gtest_filter=*.KernelsStayInBounds)
  set_tests_properties(v4.Oclgrind PROPERTIES ENVIRONMENT "ITK_OCL_CACHE_DIR=;ITK_OCL_DEVICE=Oclgrind"
    FAIL_REGULAR_EXPRESSION "${OclImaging_OCLGRIND_FINDINGS}")
endif()
