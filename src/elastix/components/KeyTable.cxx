// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/KeyTable.h"

#include "elastix/components/Components.h"
#include "elastix/files/Words.h"

#include <algorithm>
#include <cstring>

namespace itk::ocl::elx
{
namespace
{
KeySection
ListGeneralKeys()
{
  return {
    "The registration",
    { { "Registration",
        "MultiResolutionRegistration",
        "Several metrics need `MultiMetricMultiResolutionRegistration`." },
      { "NumberOfResolutions", "3", "The number of levels." },
      { "RandomSeed", "121212", "One seed gives the same bytes on one device. The samples are not elastix's." },
      { "FixedInternalImagePixelType MovingInternalImagePixelType",
        "float",
        "An integer type drops the pixels' fractions." },
      { "ErodeMask", "true", "Erodes the masks as far as the pyramid smooths." },
      { "ErodeFixedMask ErodeMovingMask", "", "Overrides `ErodeMask` for one side. It may end in a mask's number." } }
  };
}

KeySection
ListInputKeys()
{
  return {
    "The images and the device",
    { { "FixedImageDimension MovingImageDimension", "", "Must be the images' dimension, if given." },
      { "UseDirectionCosines",
        "true",
        "If false, both images count as having the identity direction. All stages must agree." },
      { "ReplaceOutlierPixels",
        "true",
        "Not in elastix. If false in any stage, no stage replaces [hot and cold "
        "pixels](registration.md#hard-intensities)." },
      { "OpenCLDeviceType", "", "`GPU` or `CPU`. By default it is `GPU` if there is one." },
      { "OpenCLDeviceID", "", "Counts from 0 within the type. The first stage with either key chooses the device." } }
  };
}

KeySection
ListOutputKeys()
{
  return {
    "Results",
    { { "Resampler", "DefaultResampler", "Or `OpenCLResampler` or `CUDAResampler`. All run on the OpenCL device." },
      { "OpenCLResamplerUseOpenCL", "true", "If false, `OpenCLResampler` runs on the host." },
      { "ResampleInterpolator",
        "FinalBSplineInterpolator",
        "Or `FinalBSplineInterpolatorFloat`, `FinalLinearInterpolator`, `FinalNearestNeighborInterpolator` or, for a "
        "series, `FinalReducedDimensionBSplineInterpolator`." },
      { "FinalBSplineInterpolationOrder", "3", "From 0 to 5." },
      { "DefaultPixelValue", "0", "The result's value outside the moving image." },
      { "WriteResultImage", "true", "Writes the moving image on the fixed image's grid." },
      { "WriteResultImageAfterEachResolution", "false", "The same at the end of a level." },
      { "WriteResultImageAfterEachIteration",
        "false",
        "The same after each iteration, for which the host then waits." },
      { "WritePyramidImagesAfterEachResolution",
        "false",
        "Writes a level's fixed and moving images, in the result's format and pixel type." },
      { "ResultImageName", "result", "The start of that file's name." },
      { "ResultImageFormat", "mhd", "Its extension." },
      { "ResultImagePixelType", "short", "Its pixel type." },
      { "CompressResultImage", "false", "Compresses it." },
      { "WriteFinalTransformParameters", "true", "Writes the stage's transform file." },
      { "WriteTransformParametersEachResolution", "false", "The same at the end of a level." },
      { "WriteTransformParametersEachIteration",
        "false",
        "The same after each iteration, for which the host then waits." },
      { "OutputTransformParameterFileFormat", "txt", "Or `TOML`, in either case." },
      { "WriteITKCompositeTransform", "false", "Writes the whole chain as an ITK transform." },
      { "ITKTransformOutputFileNameExtension",
        "",
        "`h5`, `tfm`, `mat` or another extension of ITK's. Writes the stage's transform for ITK too." },
      { "WriteIterationInfo", "true", "Writes a table of each level's iterations." } }
  };
}

/** A key may follow the label of a component that the map has, as in Metric1NumberOfHistogramBins, and the key of a
 * mask or of a search may end in a number. */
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
  if (StartsWith(key, "FullSearchSpace") && key.find_last_not_of(digits) + 1 == std::strlen("FullSearchSpace"))
  {
    return "FullSearchSpace0";
  }
  return StartsWith(key, "Erode") ? key.substr(0, key.find_last_not_of(digits) + 1) : key;
}

bool
Contains(const OclParameterMap::Strings & names, std::string_view name)
{
  return std::find(names.begin(), names.end(), name) != names.end();
}

template <typename TRows>
void
AppendNames(OclParameterMap::Strings & names, const TRows & rows)
{
  for (const auto & row : rows)
  {
    const OclParameterMap::Strings own = SplitNames(row.names);
    names.insert(names.end(), own.begin(), own.end());
  }
}

const OclParameterMap::Strings &
ListKnownKeys()
{
  static const OclParameterMap::Strings known = [] {
    OclParameterMap::Strings names;
    for (const KeySection & section : GetKeySections())
    {
      AppendNames(names, section.keys);
      for (const Component & component : section.components)
      {
        AppendNames(names, component.keys);
      }
    }
    AppendNames(names, GetUnusedKeys());
    return names;
  }();
  return known;
}

bool
IsKnown(const std::string & key, const OclParameterMap & map)
{
  // Keys that make sense only after a label are listed as the first metric's.
  const std::string plain(WithoutLabel(key, map));
  return Contains(ListKnownKeys(), plain) || (plain != key && Contains(ListKnownKeys(), "Metric0" + plain));
}

void
CheckValues(const OclParameterMap &        map,
            const OclParameterMap::Entry & entry,
            const UnusedKeys &             unused,
            std::vector<std::string> &     warnings)
{
  const auto isHarmless = [&](const std::string & value) { return ToLower(Trim(value)) == unused.harmlessValue; };
  if (!unused.harmlessValue.empty() && !std::all_of(entry.Values.begin(), entry.Values.end(), isHarmless))
  {
    if (unused.isRefused)
    {
      throw map.MakeError(entry.Key, std::string(unused.reason));
    }
    warnings.emplace_back(map.MakeError(entry.Key, std::string(unused.reason)).what());
  }
}
} // namespace

const std::vector<KeySection> &
GetKeySections()
{
  static const std::vector<KeySection> sections{ ListGeneralKeys(),      ListInputKeys(),     ListTransformKeys(),
                                                 ListMetricKeys(),       ListOptimizerKeys(), ListSamplerKeys(),
                                                 ListInterpolatorKeys(), ListPyramidKeys(),   ListOutputKeys() };
  return sections;
}

const std::vector<UnusedKeys> &
GetUnusedKeys()
{
  static const std::vector<UnusedKeys> unused{
    { "UseFastAndLowMemoryVersion UseExplicitPDFDerivatives UseMultiThreadingForMetrics UseMultiThreadingForSamplers "
      "MaxBandCovSize NumberOfBandStructureSamples ComputePyramidImagesPerResolution ReleaseMemoryBeforeResampling "
      "TPSMatrixInversionMethod",
      "these steer elastix's own use of time and memory" },
    { "ShowProgressPercentage DefaultOutputPrecision UseBinaryFormatForTransformationParameters "
      "ExactMetricEveryXIterations ExactMetricSampleGridSpacing GenerateLineSearchIterations "
      "CalculateLinearityCondition CalculateOrthonormalityCondition CalculatePropernessCondition",
      "these steer how elastix reports and writes" },
    { "UseAllPixels UseDifferentiableOverlap UpsampleGridOption UseCUDA UseImagePyramidRescaleSchedule "
      "UseImagePyramidSmoothingSchedule Combination TemplateImage",
      "elastix no longer reads these" },
    { "NumberOfParents UseDecayingSigma UseCovarianceMatrixAdaptation RecombinationWeightsPreset UpdateBDPeriod "
      "PositionToleranceMax MaximumDeviation MinimumDeviation",
      "ITK's evolution strategy has one parent, and always adapts its covariance",
      NoHarmlessValue },
    { "NumberOfSamplesForCenteredTransformInitialization",
      "the centre of gravity is that of all pixels",
      NoHarmlessValue },
    { "ShowExactMetricValue ShowMetricValues WriteOptimizationSurfaceEachResolution",
      "this output is not written",
      "false" },
    { "FinalGridSpacing", "elastix ignores this key too; use FinalGridSpacingInVoxels", NoHarmlessValue },
    { "FiniteDifferenceDerivative UseJacobianPreconditioning",
      "this is not supported; set it to \"false\"",
      "false",
      true },

    { "InitialTransformParameterFileName InitialTransformParametersFileName",
      "a parameter file cannot name an initial transform; give it with -t0",
      "noinitialtransform",
      true },
    { "TransformParameters",
      "this is a transform file; give a parameter file, and this one as the initial transform (-t0)",
      NoHarmlessValue,
      true }
  };
  return unused;
}

OclParameterMap::Strings
SplitNames(std::string_view names)
{
  OclParameterMap::Strings split;
  while (!names.empty())
  {
    split.emplace_back(TakeWord(names));
  }
  return split;
}

std::vector<std::string>
CheckRegistrationKeys(const OclParameterMap & map)
{
  OclParameterMap::Strings known = ListKnownKeys();
  std::vector<std::string> warnings;
  for (const OclParameterMap::Entry & entry : map.GetEntries())
  {
    const std::string key(WithoutLabel(entry.Key, map));
    if (IsKnown(entry.Key, map))
    {
      known.push_back(entry.Key);
    }
    for (const UnusedKeys & unused : GetUnusedKeys())
    {
      if (Contains(SplitNames(unused.names), key))
      {
        CheckValues(map, entry, unused, warnings);
      }
    }
  }
  const auto unknown = map.DescribeUnknownKeys(known);
  warnings.insert(warnings.end(), unknown.begin(), unknown.end());
  return warnings;
}

std::string
DescribeUnusedKeys(const OclParameterMap & map, const UsedValues & used, std::vector<std::string> & warnings)
{
  OclParameterMap::Strings ofNoComponent;
  AppendNames(ofNoComponent, ListInputKeys().keys);
  AppendNames(ofNoComponent, ListOutputKeys().keys);
  OclParameterMap::Strings neverRead;
  AppendNames(neverRead, GetUnusedKeys());

  std::string list;
  for (const OclParameterMap::Entry & entry : map.GetEntries())
  {
    const bool        isForEachLevel = entry.Key.find("Each") != std::string::npos;
    const auto        found = used.find(entry.Key);
    const std::size_t count = found != used.end()                   ? found->second
                              : !Contains(ofNoComponent, entry.Key) ? 0
                              : isForEachLevel                      ? entry.Values.size()
                                                                    : 1;
    if ((count > 0 && count >= entry.Values.size()) || !IsKnown(entry.Key, map))
    {
      continue;
    }
    list += (list.empty() ? "" : ", ") + entry.Key + (count == 0 ? "" : " after value " + std::to_string(count));

    const std::string_view plain = WithoutLabel(entry.Key, map);
    if (count == 0 && plain != entry.Key && !StartsWith(entry.Key, "Erode") && !StartsWith(entry.Key, "FullSearch") &&
        Contains(ListKnownKeys(), plain) && !Contains(neverRead, plain))
    {
      warnings.emplace_back(
        map
          .MakeError(entry.Key,
                     "the component with this label does not read " + std::string(plain) + " here, so it is ignored")
          .what());
    }
  }
  return list.empty() ? list : "These keys have no effect in this stage: " + list + '.';
}
} // namespace itk::ocl::elx
