itk_module(OclImaging
  ENABLE_SHARED
  DEPENDS
    ITKCommon
    ITKDisplacementField
    ITKImageFilterBase
    ITKImageFunction
    ITKImageGrid
    ITKImageSources
    ITKRegistrationCommon
    ITKSmoothing
    ITKTransform
  DESCRIPTION
    "Filters and registration pyramids that give ITK's answer on any OpenCL device."
  EXCLUDE_FROM_DEFAULT
)
