add_executable(OclImagingBenchmark Main.cxx Measure.cxx Workloads.cxx)
find_package(CLI11 REQUIRED)
target_link_libraries(OclImagingBenchmark PRIVATE OclImaging CLI11::CLI11)
