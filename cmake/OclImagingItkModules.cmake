# The ITK modules that each part needs. Every way of building reads these lists.

set(OclImaging_ITK_MODULES
  ITKAnisotropicSmoothing
  ITKBiasCorrection
  ITKBinaryMathematicalMorphology
  ITKCommon
  ITKConnectedComponents
  ITKDisplacementField
  ITKDistanceMap
  ITKImageFilterBase
  ITKImageFunction
  ITKImageGradient
  ITKImageGrid
  ITKImageIntensity
  ITKImageSources
  ITKImageStatistics
  ITKLabelMap
  ITKLabelVoting
  ITKMathematicalMorphology
  ITKMetricsv4
  ITKOptimizers
  ITKPDEDeformableRegistration
  ITKRegistrationCommon
  ITKRegistrationMethodsv4
  ITKSmoothing
  ITKStatistics
  ITKThresholding
  ITKTransform)

set(OclImaging_FACTORIES_ITK_MODULES
  ITKIONIFTI
  ITKZLIB)

set(OclImaging_ELASTIX_ITK_MODULES
  ITKDisplacementField
  ITKDoubleConversion
  ITKHDF5
  ITKIOImageBase
  ITKIOTransformHDF5
  ITKIOTransformInsightLegacy
  ITKIOTransformMatlab)

# For programs and tests inside ITK's tree. Elsewhere they get every format that ITK was built with.
set(OclImaging_FORMAT_ITK_MODULES
  ITKGDCM
  ITKIOBMP
  ITKIOGDCM
  ITKIOGIPL
  ITKIOHDF5
  ITKIOJPEG
  ITKIOMeta
  ITKIOMRC
  ITKIONIFTI
  ITKIONRRD
  ITKIOPNG
  ITKIOTIFF
  ITKIOVTK)
