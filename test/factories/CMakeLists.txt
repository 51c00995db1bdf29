if(NOT TARGET OclImagingFactories)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
list(FILTER sources EXCLUDE REGEX "/(ExamplesTest|PluginTest)\\.cxx$")
add_executable(OclImagingFactoryTests ${sources})
target_link_libraries(OclImagingFactoryTests PRIVATE OclImagingTestSupport OclImagingFactories)
oclimaging_precompile_headers(OclImagingFactoryTests REUSE_FROM OclImagingTestSupport)

if(TARGET OclImagingAutoload)
  target_sources(OclImagingFactoryTests PRIVATE PluginTest.cxx)
  add_dependencies(OclImagingFactoryTests OclImagingAutoload)
endif()
if(TARGET RegistrationV4)
  target_sources(OclImagingFactoryTests PRIVATE ExamplesTest.cxx)
  add_dependencies(OclImagingFactoryTests AtlasSegmentation OwnKernel PyramidRegistration RegistrationV4 ResidentPipeline)
endif()
if(TARGET itkocl)
  target_compile_definitions(OclImagingFactoryTests PRIVATE HAS_ITKOCL)
  add_dependencies(OclImagingFactoryTests itkocl)
endif()

gtest_add_tests(TARGET OclImagingFactoryTests TEST_PREFIX factories. TEST_LIST tests)
set_tests_properties(${tests} PROPERTIES
  ENVIRONMENT "${OclImaging_TEST_ENVIRONMENT}" SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")

# The simulator passes for a GPU.
if(OCLGRIND_PROGRAM)
  add_test(NAME factories.Oclgrind
    COMMAND "${OCLGRIND_PROGRAM}" $<TARGET_FILE:OclImagingFactoryTests> --gtest_filter=Policy.AnUnnamedGpu*)
  set_tests_properties(factories.Oclgrind PROPERTIES FAIL_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
endif()
