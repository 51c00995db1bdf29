set(kernels Block Convolve Deform Finite Gather Interpolate Mapping Pixel Position Recursive Resample Separable Spline TransformFields)
list(TRANSFORM kernels REPLACE ".+" "${PROJECT_SOURCE_DIR}/kernels/\\0.cl")
add_custom_command(OUTPUT KernelSources.cxx
  COMMAND "${CMAKE_COMMAND}" "-DKERNELS=${kernels}" -DOUTPUT=KernelSources.cxx
    -P "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake"
  DEPENDS ${kernels} "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake"
  VERBATIM)

if(NOT DEFINED BUILD_SHARED_LIBS)
  set(BUILD_SHARED_LIBS ${ITK_BUILD_SHARED})
endif()

add_library(OclImaging
  runtime/Device.cxx
  runtime/DeviceChoice.cxx
  runtime/DiskCache.cxx
  runtime/Errors.cxx
  runtime/HostBlock.cxx
  runtime/Job.cxx
  runtime/Kernel.cxx
  runtime/MemoryPool.cxx
  runtime/OclRuntime.cxx
  runtime/ProgramCache.cxx
  runtime/Settings.cxx
  runtime/Staging.cxx
  runtime/Tenant.cxx
  runtime/Volume.cxx
  ops/Bounds.cxx
  ops/Chain.cxx
  ops/Convolve.cxx
  ops/FiniteCheck.cxx
  ops/Footprint.cxx
  ops/Gather.cxx
  ops/Geometry.cxx
  ops/Launching.cxx
  ops/Mapper.cxx
  ops/NodeBuffer.cxx
  ops/Planner.cxx
  ops/PositionTables.cxx
  ops/Pyramid.cxx
  ops/RecursiveCoefficients.cxx
  ops/RecursiveGaussian.cxx
  ops/RecursivePass.cxx
  ops/Resample.cxx
  ops/RunBlocks.cxx
  ops/RunPasses.cxx
  ops/Schedule.cxx
  ops/Spline.cxx
  ops/TieRules.cxx
  ops/TransformFields.cxx
  pipeline/CoefficientCache.cxx
  pipeline/Dispatcher.cxx
  pipeline/Execution.cxx
  pipeline/OclDataManager.cxx
  pipeline/Residency.cxx
  pipeline/TransformDescription.cxx
  "${CMAKE_CURRENT_BINARY_DIR}/KernelSources.cxx")
add_library(OclImaging::OclImaging ALIAS OclImaging)

include(GenerateExportHeader)
generate_export_header(OclImaging
  EXPORT_MACRO_NAME OclImaging_EXPORT
  EXPORT_FILE_NAME "${PROJECT_BINARY_DIR}/include/OclImagingExport.h")

set_target_properties(OclImaging PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(OclImaging PUBLIC cxx_std_17)
target_include_directories(OclImaging
  PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/OclImaging>"
  PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
# The installed package adds ITK's folders and libraries from the ITK that it finds.
target_include_directories(OclImaging SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${OclImaging_ITK_INCLUDE_DIRS};${OpenCLHeadersCpp_INCLUDE_DIR}>")
target_link_libraries(OclImaging
  PUBLIC "$<BUILD_INTERFACE:${OclImaging_ITK_LIBRARIES}>" OpenCL::OpenCL
  PRIVATE Threads::Threads)
