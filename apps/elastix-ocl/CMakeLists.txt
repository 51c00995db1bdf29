add_executable(elastix-ocl Canvas.cxx Elastix.cxx IterationTable.cxx Main.cxx PairFiles.cxx Report.cxx StageFiles.cxx)
target_link_libraries(elastix-ocl PRIVATE OclImagingAppsCommand OclImagingAppsResampling)
install(TARGETS elastix-ocl)
