// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Components.h"

#include <algorithm>

namespace itk::ocl::elx
{
namespace
{
reg::ImageOptions
ReadImageOptions(const ParameterReader & keys, std::size_t number, const std::string & side, const reg::Inputs & inputs)
{
  const std::string type = keys.At(0).Choice(side + "InternalImagePixelType",
                                             { "float",
                                               "double",
                                               "char",
                                               "unsigned char",
                                               "short",
                                               "unsigned short",
                                               "int",
                                               "unsigned int",
                                               "long",
                                               "unsigned long" });

  const bool                      isFixed = side == "Fixed";
  const auto &                    masks = isFixed ? inputs.fixedMasks : inputs.movingMasks;
  const RegistrationImage * const mask = reg::MaskOfTerm(isFixed ? inputs.fixed : inputs.moving, masks, number);
  const std::string               erodes = "Erode" + side + "Mask";

  reg::ImageOptions options{ ReadPyramid(keys, number, side, inputs.fixed.front()) };
  options.truncates = type != "float" && type != "double";
  options.erodesMask =
    mask && keys.Flag(keys.FirstOf({ erodes + std::to_string(mask - masks.data()), erodes, "ErodeMask" }));
  return options;
}

void
WarnIfTimeWouldMove(const ParameterReader & keys, const reg::TermOptions & term, const reg::Inputs & inputs)
{
  const ParameterReader first = keys.At(0);
  if (inputs.CountFrames() > 1 && term.metric.reads == reg::Metric::Reads::Images &&
      term.gradientScales[reg::FrameAxis] != 0 &&
      first.Text("Transform").find("BSplineTransform") != std::string::npos &&
      !(first.Has("UseCyclicTransform") && first.Flag("UseCyclicTransform")) &&
      first.Text("Interpolator") != "ReducedDimensionBSplineInterpolator")
  {
    keys.Warn("Transform",
              "nothing moves along time here, where elastix would move it too; to agree, give elastix 0 as the last of "
              "MovingImageDerivativeScales");
  }
}

reg::TermOptions
ReadTerm(const ParameterReader & keys, std::size_t number, const reg::Inputs & inputs)
{
  reg::TermOptions term = ReadMetric(keys, number, inputs);
  term.fixed = ReadImageOptions(keys, number, "Fixed", inputs);
  term.moving = ReadImageOptions(keys, number, "Moving", inputs);
  term.moving.splineOrder = ReadInterpolationOrder(keys, number);
  ReadSampler(keys, number, reg::ImageOfTerm(inputs.fixed, number), term);
  WarnIfTimeWouldMove(keys, term, inputs);
  return term;
}

/** An option that one key decides. The first of the keys that the map has is at fault, or else the last. */
struct KeyAtFault
{
  ParameterReader::Names keys;
  const char *           advice{ "" };
};

/** An error's text with the keys that may cure it, and the key that is at fault, if one is. */
struct KeyedError
{
  KeyedError(const ParameterReader & keys, const reg::OptionError & error)
    : text(error.GetDescription())
  {
    using reg::Option;
    const std::map<Option, KeyAtFault> faults{
      { Option::CentreMethod, { { "AutomaticTransformInitializationMethod" }, ", GeometricalCenter" } },
      { Option::ControlPointSpacing,
        { ParameterReader::Names{ "FinalGridSpacingInVoxels", "FinalGridSpacingInPhysicalUnits" },
          keys.Has("GridSpacingSchedule") ? ", or larger factors in GridSpacingSchedule" : "" } },
      { Option::CorrespondingPoints, { { "Metric" }, "; give them with -fp and -mp" } },
      { Option::GravityThreshold, { { "LowerThresholdForCenterGravity" } } },
      { Option::Landmarks, { { "Transform" }, "; give them with -fp and -mp" } },
      { Option::Optimizer, { { "Optimizer" } } },
      { Option::PassiveEdgeWidth, { { "PassiveEdgeWidth" } } },
      { Option::Scales, { { "Scales" } } },
      { Option::Terms, { { "Metric" } } },
      { Option::Transform, { { "Transform" } } }
    };
    // What shows only as the stage runs has no line at fault, but these keys may cure it.
    const std::map<Option, const char *> cures{
      { Option::AlignsCentres, "(AutomaticTransformInitialization \"true\")" },
      { Option::ErodesMask, "(ErodeMask \"false\")" },
      { Option::EstimatesScales, "(AutomaticScalesEstimation \"true\")" },
      { Option::GradientScales, "MovingImageDerivativeScales" },
      { Option::LeastValidShare, "RequiredRatioOfValidSamples" },
      { Option::NormalizesSquares, "(UseNormalization \"true\") for the mean squares" },
      { Option::Pyramid, "NumberOfResolutions, ImagePyramidSchedule" },
      { Option::ReplacesOutliers, "(ReplaceOutlierPixels \"false\")" },
      { Option::Sampler, "ImageSampler, SampleGridSpacing" },
      { Option::StepLength, "MaximumStepLength, SP_a" },
      { Option::Truncates, "FixedInternalImagePixelType, MovingInternalImagePixelType" },
      { Option::Weights, "Metric0Weight, Metric0RelativeWeight, Metric0Use" }
    };
    for (const Option & option : error.options)
    {
      if (const auto fault = faults.find(option); fault != faults.end())
      {
        key = keys.FirstOf(fault->second.keys);
        text += fault->second.advice;
        return;
      }
      text += (&option == error.options.data() ? " The keys for this: " : ", ") + std::string(cures.at(option));
    }
    text += error.options.empty() ? "" : ".";
  }

  std::string text;
  std::string key;
};
} // namespace

int
ReadLevelCount(const ParameterReader & keys)
{
  return keys.At(0).Integer("NumberOfResolutions", 1, reg::MostLevels);
}

Stage
ReadStage(const ParameterReader & keys, const reg::Inputs & inputs)
{
  if (keys.Count("Metric") > reg::MostTerms)
  {
    keys.Fail("Metric",
              "there are " + std::to_string(keys.Count("Metric")) + " metrics; use at most " +
                std::to_string(reg::MostTerms));
  }
  Stage               stage = ReadTransform(keys, inputs.fixed.front());
  reg::StageOptions & options = stage.options;
  options.addsToInitial = keys.Choice("HowToCombineTransforms", { "Compose", "Add" }) == "Add";
  options.measuresTerms = IsMultiMetric(keys);
  options.hasRelativeWeights = IsMultiMetric(keys) && keys.Flag("UseRelativeWeights");
  options.seed = static_cast<std::uint32_t>(keys.Number("RandomSeed", 0, UINT32_MAX));
  for (int level = 0; level < ReadLevelCount(keys); ++level)
  {
    const ParameterReader here = keys.At(level);
    options.levels.push_back({ {},
                               ReadOptimizer(here, stage.isLinear),
                               here.For("Optimizer", 0).Integer("MaximumNumberOfSamplingAttempts", 0) });
    for (std::size_t metric = 0; metric < std::max<std::size_t>(keys.Count("Metric"), 1); ++metric)
    {
      options.levels.back().terms.push_back(ReadTerm(here, metric, inputs));
    }
    if (const auto penalty = ReadAddedPenalty(here, options.levels.back().terms.front(), inputs))
    {
      options.levels.back().terms.push_back(*penalty);
    }
  }
  return stage;
}

void
FailWithKeys(const ParameterReader & keys, const reg::OptionError & error)
{
  const ParameterReader ofTransform = keys.For("Transform", 0);
  const KeyedError      keyed(ofTransform, error);
  if (!keyed.key.empty())
  {
    ofTransform.Fail(keyed.key, keyed.text);
  }
  throw ExceptionObject("OclImaging", 0, keyed.text, "");
}

void
WarnWithKeys(const ParameterReader & keys, const reg::OptionError & warning)
{
  keys.Warn("Metric", KeyedError(keys, warning).text);
}
} // namespace itk::ocl::elx
