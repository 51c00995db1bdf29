// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Components.h"
#include "elastix/components/RigidityKeys.h"
#include "registration/metrics/BendingEnergy.h"
#include "registration/metrics/Correlation.h"
#include "registration/metrics/DisplacementMagnitude.h"
#include "registration/metrics/FrameCorrelation.h"
#include "registration/metrics/Kappa.h"
#include "registration/metrics/MeanSquares.h"
#include "registration/metrics/MutualInformation.h"
#include "registration/metrics/PointDistance.h"
#include "registration/metrics/TissueVolume.h"
#include "registration/metrics/VarianceOverTime.h"

namespace itk::ocl::elx
{
namespace
{
constexpr const char * multiMetric = "MultiMetricMultiResolutionRegistration";
constexpr const char * mattesWithRigidity = "MattesMutualInformationWithRigidityPenalty";

Keys
ListHistogramKeys()
{
  return {
    { "NumberOfHistogramBins", "32", "From 4 to 512." },
    { "NumberOfFixedHistogramBins NumberOfMovingHistogramBins", "", "Overrides that for one image." },
    { "FixedKernelBSplineOrder", "0", "The order of the fixed image's Parzen window, up to 3." },
    { "MovingKernelBSplineOrder", "3", "That of the moving image's, from 1 to 3." },
    { "FixedLimitRangeRatio MovingLimitRangeRatio", "0.01", "The histogram's margin, as a share of the values' range." }
  };
}

template <bool VIsNormalized>
reg::Metric
ReadMutualInformation(const ParameterReader & keys, const reg::Inputs &)
{
  const auto readAxis = [&keys](const std::string & side, int leastOrder) {
    const std::string bins = keys.FirstOf({ "NumberOf" + side + "HistogramBins", "NumberOfHistogramBins" });
    return reg::HistogramOptions{ keys.Integer(side + "KernelBSplineOrder", leastOrder, 3),
                                  keys.Integer(bins, 4, reg::MostHistogramBins),
                                  keys.Number(side + "LimitRangeRatio", 0, 100) };
  };
  return reg::MutualInformation({ readAxis("Fixed", 0), readAxis("Moving", 1), VIsNormalized });
}

reg::Metric
ReadKappa(const ParameterReader & keys, const reg::Inputs &)
{
  const ParameterReader first = keys.At(0);
  return reg::Kappa({ first.Flag("UseForegroundValue") ? std::optional(first.Number("ForegroundValue")) : std::nullopt,
                      first.Flag("UseComplement") });
}

reg::Metric
ReadTissueVolume(const ParameterReader & keys, const reg::Inputs &)
{
  const double air = keys.Number("AirValue");
  const double tissue = keys.Number("TissueValue");
  if (tissue <= air)
  {
    keys.Fail(keys.FirstOf({ "TissueValue", "AirValue" }), "the value of tissue must be above that of air");
  }
  return reg::TissueVolume(air, tissue);
}

reg::Metric
ReadVariance(const ParameterReader & keys, const reg::Inputs & inputs)
{
  if (!keys.Flag("SampleLastDimensionRandomly"))
  {
    return reg::VarianceOverTime();
  }
  const int repeats = keys.Integer("NumAdditionalSamplesFixed", 0);
  return reg::VarianceOverTime(
    { keys.Integer("NumSamplesLastDimension", repeats > 0 ? 1 : 2),
      repeats > 0 ? keys.At(0).Integer("ReducedDimensionIndex", 0, inputs.CountFrames() - 1) : 0,
      repeats });
}

reg::Metric
ReadLeastEigenvalues(const ParameterReader & keys, const reg::Inputs & inputs)
{
  const int count = keys.Integer("NumEigenValues", 1);
  if (inputs.CountFrames() > 1 && count >= inputs.CountFrames())
  {
    keys.Fail("NumEigenValues",
              std::to_string(count) + " leaves none of the series' " + std::to_string(inputs.CountFrames()) +
                " eigenvalues to reduce; use fewer");
  }
  return reg::LeastEigenvalues(count);
}

Keys
ListGroupwiseKeys(Keys own = {})
{
  own.push_back({ "UseZeroAverageDisplacementConstraint",
                  "",
                  "Keeps the mean of the frames' parameters at 0. It overrides `SubtractMean`." });
  own.push_back({ "SubtractMean", "true", "Its name up to elastix 5.1, where the default was false." });
  return own;
}

const ComponentTable<decltype(ReadKappa)> &
GetGroupwiseMetrics()
{
  static const ComponentTable<decltype(ReadKappa)> metrics{
    { { "VarianceOverLastDimensionMetric",
        "The variance of a [series](series.md) over time, as a share of that at the start.",
        ListGroupwiseKeys(
          { { "SampleLastDimensionRandomly",
              "false",
              "Gives the mean of what elastix gets from a few random frames. All frames are read all the same." },
            { "NumSamplesLastDimension", "10", "The number of those frames." },
            { "NumAdditionalSamplesFixed", "0", "Adds one frame to them so many times." },
            { "ReducedDimensionIndex", "0", "The number of that frame." } }) },
      ReadVariance },
    { { "PCAMetric",
        "The sum of the lesser eigenvalues of the correlations between a series' frames.",
        ListGroupwiseKeys({ { "NumEigenValues", "6", "How many of the greatest are left out." } }) },
      ReadLeastEigenvalues },
    { { "PCAMetric2", "The sum of each of those eigenvalues times its rank.", ListGroupwiseKeys() },
      [](auto &, auto &) { return reg::RankedEigenvalues(); } },
    { { "SumOfPairwiseCorrelationCoefficientsMetric",
        "1 less the root of the mean square of those correlations.",
        ListGroupwiseKeys() },
      [](auto &, auto &) { return reg::PairwiseCorrelations(); } }
  };
  return metrics;
}

/** It is two terms, of which this table gives the first. */
const Component &
GetMattesWithRigidity()
{
  static const Component component = [] {
    Keys keys = ListHistogramKeys();
    keys.push_back({ "RigidityPenaltyWeight", "1", "The penalty's weight." });
    keys.insert(keys.end(), ListRigidityKeys().begin(), ListRigidityKeys().end());
    return Component{ mattesWithRigidity,
                      "Mutual information plus the rigidity penalty, as up to elastix 4.3. It must be the only metric.",
                      keys };
  }();
  return component;
}

const ComponentTable<decltype(ReadKappa)> &
GetPairwiseMetrics()
{
  static const ComponentTable<decltype(ReadKappa)> metrics{
    { { "AdvancedMattesMutualInformation MattesMutualInformation", "Mutual information.", ListHistogramKeys() },
      ReadMutualInformation<false> },
    { { "NormalizedMutualInformation", "The marginal entropies over the joint one.", ListHistogramKeys() },
      ReadMutualInformation<true> },
    { { "AdvancedNormalizedCorrelation NormalizedCorrelation",
        "The correlation coefficient.",
        { { "SubtractMean", "true", "If false, the images keep their means, as in elastix up to 5.1." } } },
      [](auto & keys, auto &) { return reg::Correlation(keys.Flag("SubtractMean")); } },
    { { "AdvancedMeanSquares MeanSquares",
        "The mean squared difference.",
        { { "UseNormalization", "false", "Scales the greatest possible difference to 10." } } },
      [](auto & keys, auto &) { return reg::MeanSquares(keys.Flag("UseNormalization")); } },
    { { "AdvancedKappaStatistic",
        "Dice's overlap of two binary images.",
        { { "ForegroundValue", "1", "The value of the pixels that count." },
          { "UseForegroundValue", "true", "If false, all above 0.001 count." },
          { "UseComplement", "true", "Takes the overlap from 1. If false, the optimizer moves the images apart." } } },
      ReadKappa },
    { { "SumSquaredTissueVolumeDifference",
        "The mean squared difference of tissue volume, for CT of the lungs.",
        { { "AirValue", "-1000", "The value of air." }, { "TissueValue", "55", "That of tissue." } } },
      ReadTissueVolume },
    { { "TransformBendingEnergyPenalty", "The mean squared second derivative of the stage's transform.", {} },
      [](auto &, auto &) { return reg::BendingEnergy(); } },
    { { "TransformRigidityPenalty",
        "How far a cubic B-spline is from rigid at its control points.",
        ListRigidityKeys() },
      [](auto & keys, auto & inputs) { return ReadRigidity(keys, inputs, false); } },
    { GetMattesWithRigidity(), ReadMutualInformation<false> },
    { { "DisplacementMagnitudePenalty", "The mean squared displacement of the whole transform. It inverts `-t0`.", {} },
      [](auto &, auto &) { return reg::DisplacementMagnitude(); } },
    { { "CorrespondingPointsEuclideanDistanceMetric", "The mean distance between the points of `-fp` and `-mp`.", {} },
      [](auto &, auto &) { return reg::PointDistance(); } }
  };
  return metrics;
}

const ComponentTable<decltype(ReadKappa)> &
GetMetrics()
{
  static const ComponentTable<decltype(ReadKappa)> metrics = [] {
    ComponentTable<decltype(ReadKappa)> all = GetPairwiseMetrics();
    all.insert(all.end(), GetGroupwiseMetrics().begin(), GetGroupwiseMetrics().end());
    return all;
  }();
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

bool
NamesGroupwiseMetric(const OclParameterMap & map)
{
  const OclParameterMap::Entry * const entry = map.Find("Metric");
  return entry && std::any_of(GetGroupwiseMetrics().begin(), GetGroupwiseMetrics().end(), [entry](const auto & row) {
           return std::count(entry->Values.begin(), entry->Values.end(), row.first.names) > 0;
         });
}

reg::TermOptions
ReadMetric(const ParameterReader & keys, std::size_t number, const reg::Inputs & inputs)
{
  reg::TermOptions      term{ ReadComponent(keys, "Metric", number, GetMetrics(), inputs), ReadWeight(keys, number) };
  const ParameterReader own =
    keys.For("Metric", number, term.metric.compareFrames ? &GetGroupwiseMetrics().front().first : nullptr);
  term.leastValidShare = own.Flag("CheckNumberOfSamples") ? own.Number("RequiredRatioOfValidSamples", 0, 1) : 0;
  const std::vector<unsigned int> axes = reg::ListAxes(inputs.fixed.front());
  for (std::size_t position = 0; position < axes.size(); ++position)
  {
    const auto entry = own.AtEntryOf("MovingImageDerivativeScales", position);
    term.gradientScales[axes[position]] = entry ? entry->Number("MovingImageDerivativeScales") : 1;
  }
  if (term.metric.compareFrames)
  {
    term.keepsMeanTransform = own.At(0).Flag(own.FirstOf({ "UseZeroAverageDisplacementConstraint", "SubtractMean" }));
  }
  term.scalesAlongImageAxes = own.Flag("ScaleGradientWithRespectToMovingImageOrientation");
  return term;
}

std::optional<reg::TermOptions>
ReadAddedPenalty(const ParameterReader & keys, reg::TermOptions term, const reg::Inputs & inputs)
{
  for (std::size_t number = 0; number < keys.Count("Metric"); ++number)
  {
    if (keys.At(number).Text("Metric") != mattesWithRigidity)
    {
      continue;
    }
    if (keys.Count("Metric") > 1 || IsMultiMetric(keys))
    {
      keys.Fail("Metric",
                std::string(mattesWithRigidity) + " works only alone, in a MultiResolutionRegistration; use "
                                                  "AdvancedMattesMutualInformation and TransformRigidityPenalty");
    }
    const ParameterReader own = keys.For("Metric", 0, &GetMattesWithRigidity());
    term.metric = ReadRigidity(own, inputs, true);
    term.weight = own.Number("RigidityPenaltyWeight");
    return term;
  }
  return std::nullopt;
}

std::set<std::string>
ListRigidityImageNames(const ParameterReader & keys)
{
  std::set<std::string> names;
  for (std::size_t number = 0; number < keys.Count("Metric"); ++number)
  {
    if (const std::string metric = keys.At(number).Text("Metric");
        metric == "TransformRigidityPenalty" || metric == mattesWithRigidity)
    {
      names.insert({ ReadRigidityImageName(keys.For("Metric", number), "Fixed"),
                     ReadRigidityImageName(keys.For("Metric", number), "Moving") });
    }
  }
  names.erase("");
  return names;
}
} // namespace itk::ocl::elx
