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
  const std::size_t masks = (side == "Fixed" ? inputs.fixedMasks : inputs.movingMasks).size();
  const std::string erodes = "Erode" + side + "Mask";

  reg::ImageOptions options{ ReadPyramid(keys, number, side, inputs.GetDimension()) };
  options.truncates = type != "float" && type != "double";
  options.erodesMask =
    keys.Flag(keys.FirstOf({ erodes + std::to_string(number < masks ? number : 0), erodes, "ErodeMask" }));
  return options;
}

reg::TermOptions
ReadTerm(const ParameterReader & keys, std::size_t number, const reg::Inputs & inputs)
{
  reg::TermOptions term = ReadMetric(keys, number, inputs.GetDimension());
  term.fixed = ReadImageOptions(keys, number, "Fixed", inputs);
  term.moving = ReadImageOptions(keys, number, "Moving", inputs);
  term.moving.splineOrder = ReadInterpolationOrder(keys, number);
  ReadSampler(keys, number, inputs.fixed[number < inputs.fixed.size() ? number : 0], term);
  return term;
}

/** An option that one key decides. The first of the keys that the map has is at fault, or else the last. */
struct KeyAtFault
{
  ParameterReader::Names keys;
  const char *           advice{ "" };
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
  Stage               stage = ReadTransform(keys, inputs.fixed.front());
  reg::StageOptions & options = stage.options;
  options.addsToInitial = keys.Choice("HowToCombineTransforms", { "Compose", "Add" }) == "Add";
  options.hasRelativeWeights = keys.Flag("UseRelativeWeights");
  options.measuresTerms = IsMultiMetric(keys);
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
  }
  return stage;
}

void
FailWithKeys(const ParameterReader & keys, const reg::OptionError & error)
{
  using reg::Option;
  const std::map<Option, KeyAtFault> faults{
    { Option::CentreMethod, { { "AutomaticTransformInitializationMethod" }, ", GeometricalCenter" } },
    { Option::ControlPointSpacing,
      { ParameterReader::Names{ "FinalGridSpacingInVoxels", "FinalGridSpacingInPhysicalUnits" } } },
    { Option::CorrespondingPoints, { { "Metric" }, "; give them with -fp and -mp" } },
    { Option::PassiveEdgeWidth, { { "PassiveEdgeWidth" } } },
    { Option::Scales, { { "Scales" } } },
    { Option::Terms, { { "Metric" } } }
  };
  // What shows only as the stage runs has no line at fault, but these keys may cure it.
  const std::map<Option, const char *> cures{ { Option::AlignsCentres, "(AutomaticTransformInitialization \"true\")" },
                                              { Option::ErodesMask, "(ErodeMask \"false\")" },
                                              { Option::EstimatesScales, "(AutomaticScalesEstimation \"true\")" },
                                              { Option::LeastValidShare, "RequiredRatioOfValidSamples" },
                                              { Option::Sampler, "ImageSampler, SampleGridSpacing" },
                                              { Option::StepLength, "MaximumStepLength, SP_a" } };

  const ParameterReader ofTransform = keys.For("Transform", 0);
  std::string           text = error.GetDescription();
  for (const Option & option : error.options)
  {
    if (const auto fault = faults.find(option); fault != faults.end())
    {
      ofTransform.Fail(ofTransform.FirstOf(fault->second.keys), text + fault->second.advice);
    }
    text += (&option == error.options.data() ? " The keys for this: " : ", ") + std::string(cures.at(option));
  }
  throw ExceptionObject("OclImaging", 0, error.options.empty() ? text : text + '.', "");
}
} // namespace itk::ocl::elx
