// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/RegistrationKeys.h"

#include "elastix/files/Words.h"

#include <algorithm>

namespace itk::ocl::elx
{
namespace
{
enum class KeyUse : std::uint8_t
{
  Honoured,
  WithoutEffect,
  Refused
};

struct KeyGroup
{
  KeyUse           use;
  std::string_view keys;
  /** If any value is not this one, a refused key is an error and one without effect a warning. */
  std::string_view harmlessValue{};
  std::string_view advice{};
};

/** A key may also follow a component's label, as in Metric1NumberOfHistogramBins, and a mask's may end in a number. */
constexpr KeyGroup keyTable[]{
  { KeyUse::Honoured, R"(
      Registration NumberOfResolutions RandomSeed FixedImageDimension MovingImageDimension UseDirectionCosines
      FixedInternalImagePixelType MovingInternalImagePixelType OpenCLDeviceID OpenCLDeviceType
      ErodeMask ErodeFixedMask ErodeMovingMask UseRelativeWeights Weight RelativeWeight Use

      FixedImagePyramid MovingImagePyramid Schedule ImagePyramidSchedule FixedImagePyramidSchedule
      MovingImagePyramidSchedule ImagePyramidRescaleSchedule FixedImagePyramidRescaleSchedule
      MovingImagePyramidRescaleSchedule ImagePyramidSmoothingSchedule FixedImagePyramidSmoothingSchedule
      MovingImagePyramidSmoothingSchedule ImagePyramidUseShrinkImageFilter
      OpenCLFixedGenericImagePyramidUseOpenCL OpenCLMovingGenericImagePyramidUseOpenCL

      ImageSampler NumberOfSpatialSamples NewSamplesEveryIteration UseRandomSampleRegion SampleRegionSize
      SampleGridSpacing FixedImageBSplineInterpolationOrder Interpolator BSplineInterpolationOrder

      Metric CheckNumberOfSamples RequiredRatioOfValidSamples MovingImageDerivativeScales UseNormalization
      ScaleGradientWithRespectToMovingImageOrientation NumberOfHistogramBins NumberOfFixedHistogramBins
      NumberOfMovingHistogramBins FixedKernelBSplineOrder MovingKernelBSplineOrder FixedLimitRangeRatio
      MovingLimitRangeRatio

      Transform HowToCombineTransforms AutomaticScalesEstimation Scales AutomaticTransformInitialization
      AutomaticTransformInitializationMethod CenterOfGravityUsesLowerThreshold LowerThresholdForCenterGravity
      NumberOfSamplesForCenteredTransformInitialization CenterOfRotation CenterOfRotationPoint ComputeZYX
      BSplineTransformSplineOrder FinalGridSpacingInPhysicalUnits FinalGridSpacingInVoxels GridSpacingSchedule
      PassiveEdgeWidth

      Optimizer MaximumNumberOfIterations MaximumNumberOfSamplingAttempts SP_a SP_A SP_alpha AveragedShareOfIterations
      AutomaticParameterEstimation ASGDParameterEstimationMethod MaximumDisplacementEstimationMethod NoiseCompensation
      MaximumStepLength MaximumStepLengthRatio NumberOfGradientMeasurements NumberOfJacobianMeasurements
      NumberOfSamplesForExactGradient UseAdaptiveStepSizes UseCruzAcceleration UseConstantStep SigmoidInitialTime
      SigmoidMax SigmoidMin SigmoidScale SigmoidScaleFactor MinimumStepLength MinimumGradientMagnitude RelaxationFactor
      LBFGSUpdateAccuracy GradientMagnitudeTolerance StopIfWolfeNotSatisfied StepLength LineSearchValueTolerance
      LineSearchGradientTolerance MaximumNumberOfLineSearchIterations

      Resampler OpenCLResamplerUseOpenCL ResampleInterpolator FinalBSplineInterpolationOrder DefaultPixelValue
      WriteResultImage ResultImageName ResultImageFormat ResultImagePixelType CompressResultImage
      WriteResultImageAfterEachResolution WriteFinalTransformParameters WriteTransformParametersEachResolution
      WriteTransformParametersEachIteration WriteIterationInfo WriteITKCompositeTransform
      ITKTransformOutputFileNameExtension OutputTransformParameterFileFormat)" },

  // How elastix spends its time and memory, and keys that it no longer reads.
  { KeyUse::WithoutEffect, R"(
      UseFastAndLowMemoryVersion UseExplicitPDFDerivatives UseMultiThreadingForMetrics UseMultiThreadingForSamplers
      MaxBandCovSize NumberOfBandStructureSamples ComputePyramidImagesPerResolution ReleaseMemoryBeforeResampling
      ShowProgressPercentage PrintErrorMessages DefaultOutputPrecision UseBinaryFormatForTransformationParameters
      ExactMetricEveryXIterations ExactMetricSampleGridSpacing GenerateLineSearchIterations
      UseAllPixels UseDifferentiableOverlap UpsampleGridOption UseCUDA UseImagePyramidRescaleSchedule
      UseImagePyramidSmoothingSchedule)" },
  { KeyUse::WithoutEffect,
    "ShowExactMetricValue WritePyramidImagesAfterEachResolution WriteResultImageAfterEachIteration",
    "false",
    "this output is not written" },
  { KeyUse::WithoutEffect, "FinalGridSpacing", "?", "elastix ignores this key too; use FinalGridSpacingInVoxels" },

  { KeyUse::Refused,
    "FiniteDifferenceDerivative UseJacobianPreconditioning UseCyclicTransform",
    "false",
    "this is not supported; set it to \"false\"" },
  { KeyUse::Refused, "SubtractMean", "true", "the correlation always subtracts the means; remove the key" },
  { KeyUse::Refused,
    "InitialTransformParameterFileName InitialTransformParametersFileName",
    "noinitialtransform",
    "a parameter file cannot name an initial transform; give it with -t0" },
  { KeyUse::Refused,
    "TransformParameters",
    "?",
    "this is a transform file; give a parameter file, and this one as the initial transform (-t0)" }
};

/** A label must be that of a component which the map has. */
std::string_view
WithoutLabel(std::string_view key, const OclParameterMap & map)
{
  constexpr std::string_view digits = "0123456789";
  for (const std::string_view kind : { "Metric",
                                       "ImageSampler",
                                       "Interpolator",
                                       "FixedImagePyramid",
                                       "MovingImagePyramid",
                                       "Transform",
                                       "Optimizer" })
  {
    const std::size_t end = key.find_first_not_of(digits, kind.size());
    if (StartsWith(key, kind) && end != std::string_view::npos && end > kind.size())
    {
      const double number = ParseNumber(key.substr(kind.size(), end - kind.size())).value_or(0);
      return number == 0 || number < static_cast<double>(map.Count(kind)) ? key.substr(end) : key;
    }
  }
  return StartsWith(key, "Erode") ? key.substr(0, key.find_last_not_of(digits) + 1) : key;
}
} // namespace

std::vector<std::string>
CheckRegistrationKeys(const OclParameterMap & map)
{
  std::vector<std::string> warnings;
  OclParameterMap::Strings known;
  for (const KeyGroup & group : keyTable)
  {
    for (std::string_view words = group.keys; !words.empty();)
    {
      const std::string key(TakeWord(words));
      // These make sense only after a label.
      const bool needsLabel = key == "Weight" || key == "RelativeWeight" || key == "Use";
      if (!needsLabel)
      {
        known.push_back(key);
      }
      for (const OclParameterMap::Entry & entry : map.GetEntries())
      {
        if (WithoutLabel(entry.Key, map) != key || (needsLabel && entry.Key == key))
        {
          continue;
        }
        known.push_back(entry.Key);
        const auto isHarmless = [&](const std::string & value) { return ToLower(Trim(value)) == group.harmlessValue; };
        if (!group.advice.empty() && !std::all_of(entry.Values.begin(), entry.Values.end(), isHarmless))
        {
          if (group.use == KeyUse::Refused)
          {
            throw map.MakeError(entry.Key, std::string(group.advice));
          }
          warnings.emplace_back(map.MakeError(entry.Key, std::string(group.advice)).what());
        }
      }
    }
  }
  const auto unknown = map.DescribeUnknownKeys(known);
  warnings.insert(warnings.end(), unknown.begin(), unknown.end());
  return warnings;
}
} // namespace itk::ocl::elx
