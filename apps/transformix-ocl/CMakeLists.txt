add_executable(transformix-ocl Main.cxx Points.cxx Transformix.cxx)
target_link_libraries(transformix-ocl PRIVATE OclImagingCli)
install(TARGETS transformix-ocl)
