file(GLOB_RECURSE kernels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/*.cl")
add_custom_command(OUTPUT KernelSources.cxx
  COMMAND "${CMAKE_COMMAND}" "-DKERNELS=${kernels}" -DOUTPUT=KernelSources.cxx
    -P "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake"
  DEPENDS ${kernels} "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake"
  VERBATIM)

oclimaging_add_library(OclImaging EXPORT_NAME OclImaging ITK_MODULES ${OclImaging_ITK_MODULES} SOURCES
  runtime/ConstantCache.cxx
  runtime/Crew.cxx
  runtime/Device.cxx
  runtime/DeviceChoice.cxx
  runtime/DiskCache.cxx
  runtime/Errors.cxx
  runtime/HostBlock.cxx
  runtime/HostMemory.cxx
  runtime/Job.cxx
  runtime/Kernel.cxx
  runtime/MemoryPool.cxx
  runtime/OclRuntime.cxx
  runtime/ProgramCache.cxx
  runtime/Settings.cxx
  runtime/Staging.cxx
  runtime/Tenant.cxx
  runtime/Turn.cxx
  runtime/Volume.cxx
  ops/Bounds.cxx
  ops/Chain.cxx
  ops/Convolve.cxx
  ops/Cutter.cxx
  ops/Decimate.cxx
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
  ops/Stage.cxx
  ops/TieRules.cxx
  ops/TransformFields.cxx
  ops/Walk.cxx
  registration/Cost.cxx
  registration/GradientDescent.cxx
  registration/HostPixels.cxx
  registration/HostPyramid.cxx
  registration/ImageStore.cxx
  registration/InitialTransform.cxx
  registration/Inputs.cxx
  registration/Launcher.cxx
  registration/LevelImage.cxx
  registration/LineSearch.cxx
  registration/LinearModel.cxx
  registration/Metrics.cxx
  registration/Optimizer.cxx
  registration/Options.cxx
  registration/Pyramids.cxx
  registration/QuasiNewton.cxx
  registration/RefineSpline.cxx
  registration/Registration.cxx
  registration/RegularStep.cxx
  registration/Sampler.cxx
  registration/Sensitivity.cxx
  registration/SplineModel.cxx
  registration/StagePlan.cxx
  registration/StepEstimation.cxx
  registration/Term.cxx
  registration/TermPlan.cxx
  registration/TransformModel.cxx
  factories/OclObjectFactory.cxx
  factories/OverridePolicy.cxx
  pipeline/CoefficientCache.cxx
  pipeline/Dispatcher.cxx
  pipeline/Execution.cxx
  pipeline/OclDataManager.cxx
  pipeline/Residency.cxx
  pipeline/TransformDescription.cxx
  "${CMAKE_CURRENT_BINARY_DIR}/KernelSources.cxx")
target_include_directories(OclImaging PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(OclImaging SYSTEM PUBLIC "$<BUILD_INTERFACE:${OpenCLHeadersCpp_INCLUDE_DIR}>")
target_link_libraries(OclImaging PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads)

add_subdirectory(elastix)
if(OclImaging_BUILD_FACTORIES)
  add_subdirectory(factories)
endif()
