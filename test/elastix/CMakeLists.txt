# Not a test: it needs Clang, and runs until it is stopped.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(OclImagingFuzz Fuzz.cxx)
  target_link_libraries(OclImagingFuzz PRIVATE OclImaging::Elastix -fsanitize=fuzzer)
endif()

if(NOT TARGET transformix-ocl)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(OclImagingElastixTests ${sources})
copy_for_tests(seeds seeds/*)
copy_for_tests(scripts *.py)
target_link_libraries(OclImagingElastixTests PRIVATE OclImagingProgramTest OclImagingIo)
add_dependencies(OclImagingElastixTests transformix-ocl)
# The images are tiny, so optimising would cost more time than it saves.
target_compile_options(OclImagingElastixTests PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")
oclimaging_precompile_headers(OclImagingElastixTests ${OclImaging_TEST_HEADERS})

gtest_add_tests(TARGET OclImagingElastixTests TEST_PREFIX elastix. TEST_LIST tests)
set_tests_properties(${tests} PROPERTIES
  ENVIRONMENT "${OclImaging_TEST_ENVIRONMENT}"
  SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
