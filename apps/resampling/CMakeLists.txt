add_library(OclImagingAppsResampling STATIC
  DirectionCosines.cxx
  ElastixResult.cxx
  ResampleComponent.cxx
  ResampleImage.cxx
  TransformFiles.cxx
  TransformImages.cxx)
target_link_libraries(OclImagingAppsResampling PUBLIC OclImaging::OclImaging OclImaging::Elastix OclImagingAppsCommon)
# Most of these instantiations are ITK's CPU code, which runs only in a fall-back.
set_source_files_properties(ResampleComponent.cxx TransformImages.cxx PROPERTIES
  COMPILE_OPTIONS "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>")
