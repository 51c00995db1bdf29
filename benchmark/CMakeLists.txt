add_executable(OclImagingBenchmark Main.cxx Measure.cxx Workloads.cxx)
find_package(CLI11 REQUIRED)
target_link_libraries(OclImagingBenchmark PRIVATE OclImaging CLI11::CLI11)

oclimaging_use_itk_io()
add_executable(OclImagingRegistrationBenchmark Registration.cxx)
target_link_libraries(OclImagingRegistrationBenchmark PRIVATE OclImagingElastix CLI11::CLI11 ${ITK_LIBRARIES})
