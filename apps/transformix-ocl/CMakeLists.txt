add_executable(transformix-ocl ImageTasks.cxx Main.cxx Points.cxx Transformix.cxx)
target_link_libraries(transformix-ocl PRIVATE OclImagingPieces)
install(TARGETS transformix-ocl)
