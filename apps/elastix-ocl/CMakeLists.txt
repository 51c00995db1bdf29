add_executable(elastix-ocl
  Batch.cxx
  Canvas.cxx
  Elastix.cxx
  IterationTable.cxx
  Main.cxx
  PairFiles.cxx
  PairList.cxx
  Receipt.cxx
  Report.cxx
  StageFiles.cxx)
target_link_libraries(elastix-ocl PRIVATE OclImagingAppsCommand OclImagingAppsResampling)
install(TARGETS elastix-ocl)
