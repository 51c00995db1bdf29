oclimaging_use_itk_io()
find_package(Threads REQUIRED)

add_library(OclImagingAppsCommon STATIC
  AnyImage.cxx
  Box.cxx
  Completeness.cxx
  ComponentType.cxx
  DetachedHeader.cxx
  DicomSeries.cxx
  HostMemory.cxx
  ImageFiles.cxx
  IsolatedWrite.cxx
  Leftovers.cxx
  Messages.cxx
  OutputFolder.cxx
  Progress.cxx
  ReadableName.cxx
  ReaderGuard.cxx
  ReadImage.cxx
  TextFile.cxx
  WriteImage.cxx)
target_include_directories(OclImagingAppsCommon PUBLIC "${PROJECT_SOURCE_DIR}/apps")
target_include_directories(OclImagingAppsCommon SYSTEM PUBLIC ${ITK_INCLUDE_DIRS})
target_link_libraries(OclImagingAppsCommon PUBLIC ${ITK_LIBRARIES} PRIVATE Threads::Threads)
