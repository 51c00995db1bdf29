add_executable(transformix-ocl Flags.cxx Log.cxx Main.cxx Points.cxx Transformix.cxx)
target_compile_definitions(transformix-ocl PRIVATE TRANSFORMIX_VERSION="${PROJECT_VERSION}")
target_link_libraries(transformix-ocl PRIVATE OclImagingAppsResampling)
install(TARGETS transformix-ocl)
