# A library of its own, so that a program that only filters does not link ITK's file formats.
oclimaging_add_library(OclImagingElastix EXPORT_NAME Elastix ITK_MODULES ${OclImaging_ELASTIX_ITK_MODULES} SOURCES
  CombineTransforms.cxx
  CreateTransform.cxx
  DefaultParameterMap.cxx
  FieldFile.cxx
  FileError.cxx
  FinalInterpolation.cxx
  Grids.cxx
  ItkTextFile.cxx
  NamedFiles.cxx
  ParameterFile.cxx
  ParameterMap.cxx
  PointFile.cxx
  PointMapping.cxx
  RegisterTransforms.cxx
  Registrar.cxx
  RegistrationKeys.cxx
  Stages.cxx
  TextFile.cxx
  TextSyntax.cxx
  TomlSyntax.cxx
  TransformChain.cxx
  TransformFile.cxx
  VtkPoints.cxx
  Words.cxx
  WorkingSpace.cxx)
target_link_libraries(OclImagingElastix PUBLIC OclImaging)
target_include_directories(OclImagingElastix PRIVATE "${PROJECT_SOURCE_DIR}/src")

# Used as headers only, so the installed package does not depend on it.
find_path(tomlplusplus_INCLUDE_DIR toml++/toml.h REQUIRED)
target_include_directories(OclImagingElastix SYSTEM PRIVATE "${tomlplusplus_INCLUDE_DIR}")
# The work on pixels is done elsewhere; more optimisation here costs compile time and buys nothing.
target_compile_options(OclImagingElastix PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>")
