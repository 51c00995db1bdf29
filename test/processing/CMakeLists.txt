file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(OclImagingProcessingTests ${sources})
target_link_libraries(OclImagingProcessingTests PRIVATE OclImagingTestSupport)
# They instantiate many stock filters, and run them on small images.
target_compile_options(OclImagingProcessingTests PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")
oclimaging_precompile_headers(OclImagingProcessingTests ${OclImaging_TEST_HEADERS})
add_tests_by_file(OclImagingProcessingTests processing.)

# Union-find reads parents while other items change them, by design, so components are checked only for their bounds.
# Oclgrind 21 lacks an intrinsic that its optimizer leaves behind.
if(OCLGRIND_PROGRAM)
  set(simulator "${OCLGRIND_PROGRAM}" --check-api --local-mem-size 16384 --max-wgsize 32
    --build-options -cl-opt-disable)
  add_test(NAME processing.Oclgrind
    COMMAND ${simulator} --data-races $<TARGET_FILE:OclImagingProcessingTests> --gtest_filter=SmallCases.*-*.Components)
  add_test(NAME processing.OclgrindComponents
    COMMAND ${simulator} $<TARGET_FILE:OclImagingProcessingTests> --gtest_filter=SmallCases.Components)
  set_tests_properties(processing.Oclgrind processing.OclgrindComponents PROPERTIES
    ENVIRONMENT "ITK_OCL_CACHE_DIR=;ITK_OCL_DEVICE=Oclgrind" FAIL_REGULAR_EXPRESSION "${OclImaging_OCLGRIND_FINDINGS}")
endif()

# Groups of one item, little local memory, and no double precision.
if(TARGET OclImagingDeviceLayer)
  add_test(NAME devices.processing COMMAND OclImagingProcessingTests --gtest_filter=SmallCases.*)
  set_tests_properties(devices.processing PROPERTIES ENVIRONMENT
    "${OclImaging_TEST_ENVIRONMENT};ITK_OCL_TEST_PROFILE=minimum;LD_PRELOAD=$<TARGET_FILE:OclImagingDeviceLayer>")
endif()
