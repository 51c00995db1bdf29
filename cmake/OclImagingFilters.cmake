# The list of filters. The factories' overrides and Python's wrapping follow from it. OclImagingFilterList.cmake
# explains the arguments.

oclimaging_filter(BSplineControlPointImageFilter             OVERRIDE LogBiasField WRAP None)
oclimaging_filter(BSplineDecompositionImageFilter            OVERRIDE Coefficients WRAP Scalar)
oclimaging_filter(CastImageFilter                            OVERRIDE AnyPixel)
oclimaging_filter(DiscreteGaussianImageFilter                OVERRIDE Scalar       WRAP Scalar)
oclimaging_filter(GenericMultiResolutionPyramidImageFilter)
oclimaging_filter(MaskImageFilter                            OVERRIDE Masked       WRAP Masked   COST Copy)
oclimaging_filter(MultiResolutionPyramidImageFilter          OVERRIDE Scalar       WRAP Pyramid)
oclimaging_filter(N4BiasFieldCorrectionImageFilter           OVERRIDE MaskedFloat  WRAP None)
oclimaging_filter(RecursiveGaussianImageFilter               OVERRIDE AnyPixel     WRAP Scalar)
oclimaging_filter(RecursiveMultiResolutionPyramidImageFilter OVERRIDE Scalar       WRAP Pyramid)
oclimaging_filter(ResampleImageFilter                        OVERRIDE AnyPixel)
oclimaging_filter(ShrinkImageFilter                          OVERRIDE AnyPixel     WRAP AnyPixel)
oclimaging_filter(SmoothingRecursiveGaussianImageFilter      OVERRIDE AnyPixel)
oclimaging_filter(StatisticsImageFilter                      OVERRIDE Sink         WRAP Sink     COST Copy)
oclimaging_filter(TransformToDisplacementFieldFilter)
oclimaging_filter(TransformToSpatialJacobianFilter)
