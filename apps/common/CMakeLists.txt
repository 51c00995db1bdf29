oclimaging_use_itk_io()
find_package(Threads REQUIRED)

add_library(OclImagingAppsCommon STATIC
  AnyImage.cxx
  Box.cxx
  Channel.cxx
  Completeness.cxx
  ComponentType.cxx
  DetachedHeader.cxx
  DicomSeries.cxx
  ForkServer.cxx
  HostMemory.cxx
  ImageFiles.cxx
  IsolatedWrite.cxx
  Leftovers.cxx
  Messages.cxx
  OutputFolder.cxx
  Parallel.cxx
  Progress.cxx
  ReadableName.cxx
  ReaderGuard.cxx
  ReadImage.cxx
  Table.cxx
  TextFile.cxx
  WriteImage.cxx)
target_include_directories(OclImagingAppsCommon PUBLIC "${PROJECT_SOURCE_DIR}/apps")
target_include_directories(OclImagingAppsCommon SYSTEM PUBLIC ${ITK_INCLUDE_DIRS})
target_link_libraries(OclImagingAppsCommon PUBLIC ${ITK_LIBRARIES} PRIVATE Threads::Threads)
