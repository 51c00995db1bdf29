# A library of its own, so that a program that only filters does not link ITK's file formats.
set(OclImaging_ELASTIX_ITK_MODULES
  ITKDisplacementField
  ITKIOImageBase
  ITKIOTransformHDF5
  ITKIOTransformInsightLegacy
  ITKIOTransformMatlab)
set(OclImaging_ELASTIX_ITK_MODULES ${OclImaging_ELASTIX_ITK_MODULES} PARENT_SCOPE)
itk_module_config(elastix_ITK ${OclImaging_ELASTIX_ITK_MODULES})
# Used as headers only, so the installed package does not depend on it.
find_path(tomlplusplus_INCLUDE_DIR toml++/toml.h REQUIRED)

if(NOT DEFINED BUILD_SHARED_LIBS)
  set(BUILD_SHARED_LIBS ${ITK_BUILD_SHARED})
endif()

add_library(OclImagingElastix
  CombineTransforms.cxx
  CreateTransform.cxx
  FieldFile.cxx
  FileError.cxx
  Grids.cxx
  ItkTextFile.cxx
  NamedFiles.cxx
  ParameterFile.cxx
  ParameterMap.cxx
  PointFile.cxx
  PointMapping.cxx
  RegisterTransforms.cxx
  Stages.cxx
  TextFile.cxx
  TextSyntax.cxx
  TomlSyntax.cxx
  TransformChain.cxx
  TransformFile.cxx
  VtkPoints.cxx
  Words.cxx)
add_library(OclImaging::Elastix ALIAS OclImagingElastix)

include(GenerateExportHeader)
set(export_header "${PROJECT_BINARY_DIR}/include/OclImagingElastixExport.h")
generate_export_header(OclImagingElastix EXPORT_MACRO_NAME OclImagingElastix_EXPORT EXPORT_FILE_NAME "${export_header}")

set_target_properties(OclImagingElastix PROPERTIES
  EXPORT_NAME Elastix
  CXX_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(OclImagingElastix PUBLIC cxx_std_17)
target_include_directories(OclImagingElastix PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/OclImaging>")
target_include_directories(OclImagingElastix SYSTEM
  PUBLIC "$<BUILD_INTERFACE:${elastix_ITK_INCLUDE_DIRS}>"
  PRIVATE "${tomlplusplus_INCLUDE_DIR}")
target_link_libraries(OclImagingElastix PUBLIC "$<BUILD_INTERFACE:${elastix_ITK_LIBRARIES}>")
# The work on pixels is done elsewhere; more optimisation here costs compile time and buys nothing.
target_compile_options(OclImagingElastix PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>")

install(TARGETS OclImagingElastix EXPORT OclImagingTargets)
install(FILES "${export_header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/OclImaging")
