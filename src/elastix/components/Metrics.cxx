// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Components.h"
#include "registration/metrics/BendingEnergy.h"
#include "registration/metrics/Correlation.h"
#include "registration/metrics/MeanSquares.h"
#include "registration/metrics/MutualInformation.h"
#include "registration/metrics/PointDistance.h"

namespace itk::ocl::elx
{
namespace
{
constexpr const char * multiMetric = "MultiMetricMultiResolutionRegistration";

template <bool VIsNormalized>
reg::Metric
ReadMutualInformation(const ParameterReader & keys)
{
  const auto readAxis = [&keys](const std::string & side, int leastOrder) {
    const std::string bins = keys.FirstOf({ "NumberOf" + side + "HistogramBins", "NumberOfHistogramBins" });
    return reg::HistogramOptions{ keys.Integer(side + "KernelBSplineOrder", leastOrder, 3),
                                  keys.Integer(bins, 4, reg::MostHistogramBins),
                                  keys.Number(side + "LimitRangeRatio", 0, 100) };
  };
  return reg::MutualInformation({ readAxis("Fixed", 0), readAxis("Moving", 1), VIsNormalized });
}

const ComponentTable<reg::Metric(const ParameterReader &)> &
GetMetrics()
{
  static const Keys histogram{
    { "NumberOfHistogramBins", "32", "From 4 to 512." },
    { "NumberOfFixedHistogramBins NumberOfMovingHistogramBins", "", "Overrides that for one image." },
    { "FixedKernelBSplineOrder", "0", "The order of the fixed image's Parzen window, up to 3." },
    { "MovingKernelBSplineOrder", "3", "That of the moving image's, from 1 to 3." },
    { "FixedLimitRangeRatio MovingLimitRangeRatio", "0.01", "The histogram's margin, as a share of the values' range." }
  };
  static const ComponentTable<reg::Metric(const ParameterReader &)> metrics{
    { { "AdvancedMattesMutualInformation", "Mutual information.", histogram }, ReadMutualInformation<false> },
    { { "NormalizedMutualInformation", "The marginal entropies over the joint one.", histogram },
      ReadMutualInformation<true> },
    { { "AdvancedNormalizedCorrelation", "The correlation coefficient.", {} },
      [](auto &) { return reg::Correlation(); } },
    { { "AdvancedMeanSquares",
        "The mean squared difference.",
        { { "UseNormalization", "false", "Scales the greatest possible difference to 10." } } },
      [](auto & keys) { return reg::MeanSquares(keys.Flag("UseNormalization")); } },
    { { "TransformBendingEnergyPenalty", "The mean squared second derivative of the stage's transform.", {} },
      [](auto &) { return reg::BendingEnergy(); } },
    { { "CorrespondingPointsEuclideanDistanceMetric", "The mean distance between the points of `-fp` and `-mp`.", {} },
      [](auto &) { return reg::PointDistance(); } }
  };
  return metrics;
}

double
ReadWeight(const ParameterReader & keys, std::size_t number)
{
  if (!IsMultiMetric(keys))
  {
    if (number > 0)
    {
      keys.Fail("Metric", std::string("several metrics need (Registration \"") + multiMetric + "\")");
    }
    return 1;
  }
  const std::string label = "Metric" + std::to_string(number);
  const std::string key = label + (keys.At(0).Flag("UseRelativeWeights") ? "RelativeWeight" : "Weight");
  const double      weight = keys.Has(key) ? keys.Number(key) : 1.0 / keys.Count("Metric");
  return !keys.Has(label + "Use") || keys.Flag(label + "Use") ? weight : 0;
}
} // namespace

KeySection
ListMetricKeys()
{
  return {
    "Metrics",
    { { "Metric", "", "Required. From 1 to 256 of the components below." },
      { "Metric0Weight",
        "",
        "The weight of the metric with that number. By default the weights are equal, and add up to 1." },
      { "UseRelativeWeights", "false", "Weighs the lengths of the metrics' gradients, relative to that of the first." },
      { "Metric0RelativeWeight", "", "Then takes the place of `Metric0Weight`." },
      { "Metric0Use", "true", "If false, the metric with that number is only reported." },
      { "CheckNumberOfSamples", "true", "Whether too few valid samples are an error." },
      { "RequiredRatioOfValidSamples", "0.25", "The share that must land in the moving image and its mask." },
      { "MovingImageDerivativeScales", "1", "A factor of the moving image's gradient for each axis." },
      { "ScaleGradientWithRespectToMovingImageOrientation", "false", "Takes those axes as the image's own." } },
    ListComponents(GetMetrics())
  };
}

bool
IsMultiMetric(const ParameterReader & keys)
{
  return keys.At(0).Choice("Registration", { "MultiResolutionRegistration", multiMetric }) == multiMetric;
}

reg::TermOptions
ReadMetric(const ParameterReader & keys, std::size_t number, unsigned int dimension)
{
  reg::TermOptions      term{ ReadComponent(keys, "Metric", number, GetMetrics()), ReadWeight(keys, number) };
  const ParameterReader own = keys.For("Metric", number);
  term.leastValidShare = own.Flag("CheckNumberOfSamples") ? own.Number("RequiredRatioOfValidSamples", 0, 1) : 0;
  for (std::size_t axis = 0; axis < dimension; ++axis)
  {
    const auto entry = own.AtEntryOf("MovingImageDerivativeScales", axis);
    term.gradientScales[axis] = entry ? entry->Number("MovingImageDerivativeScales") : 1;
  }
  term.scalesAlongImageAxes = own.Flag("ScaleGradientWithRespectToMovingImageOrientation");
  return term;
}
} // namespace itk::ocl::elx
