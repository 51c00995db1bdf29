if(NOT OclImaging_OPTIMISE_BENCHMARKS)
  add_compile_options("$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")
  # They would measure a slow ITK, so they stay out of bin.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/unoptimised")
endif()

add_executable(OclImagingBenchmark Main.cxx Measure.cxx Workloads.cxx)
find_package(CLI11 REQUIRED)
target_link_libraries(OclImagingBenchmark PRIVATE OclImaging CLI11::CLI11)
# GCC wrongly warns of ITK's NeighborhoodOperator in 2D.
target_compile_options(OclImagingBenchmark PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds>)

add_executable(OclImagingProcessingBenchmark Measure.cxx Processing.cxx ProcessingCases.cxx)
target_link_libraries(OclImagingProcessingBenchmark PRIVATE OclImaging CLI11::CLI11)

oclimaging_use_itk_io()
add_executable(OclImagingRegistrationBenchmark Registration.cxx)
target_link_libraries(OclImagingRegistrationBenchmark PRIVATE OclImagingElastix CLI11::CLI11 ${ITK_LIBRARIES})

add_executable(OclImagingDenseBenchmark DenseRegistration.cxx)
target_link_libraries(OclImagingDenseBenchmark PRIVATE OclImaging CLI11::CLI11 ${ITK_LIBRARIES})

add_executable(OclImagingBiasFieldBenchmark BiasField.cxx)
target_link_libraries(OclImagingBiasFieldBenchmark PRIVATE OclImaging CLI11::CLI11 ${ITK_LIBRARIES})

if(TARGET OclImagingFactories)
  add_executable(OclImagingDemonsBenchmark Demons.cxx)
  target_link_libraries(OclImagingDemonsBenchmark PRIVATE OclImagingFactories CLI11::CLI11)
endif()

add_executable(OclImagingMotionBenchmark Motion.cxx)
target_link_libraries(OclImagingMotionBenchmark PRIVATE OclImaging CLI11::CLI11 ${ITK_LIBRARIES})
target_include_directories(OclImagingMotionBenchmark PRIVATE "${PROJECT_SOURCE_DIR}/src")

if(OclImaging_BUILD_APPS)
  add_executable(OclImagingGzipBenchmark Gzip.cxx)
  target_link_libraries(OclImagingGzipBenchmark PRIVATE OclImagingIo CLI11::CLI11)
endif()
