// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Components.h"
#include "registration/optimizers/GradientDescent.h"
#include "registration/optimizers/ItkOptimizers.h"
#include "registration/optimizers/QuasiNewton.h"
#include "registration/optimizers/RegularStep.h"

#include <cmath>

namespace itk::ocl::elx
{
namespace
{
reg::DescentOptions
ReadDescentOptions(const ParameterReader & keys, bool isEstimated = false)
{
  reg::DescentOptions options{ keys.Integer("MaximumNumberOfIterations", 0), keys.Flag("NewSamplesEveryIteration") };
  options.gains.offset = keys.Number("SP_A", 0);
  if (!isEstimated)
  {
    options.gains.a = keys.Number("SP_a", 0);
    options.gains.alpha = keys.Number("SP_alpha", 0);
  }
  return options;
}

reg::StepEstimationOptions
ReadStepEstimation(const ParameterReader & keys)
{
  using Options = reg::StepEstimationOptions;
  const std::string method = keys.At(0).Choice(
    "ASGDParameterEstimationMethod", { "Original", "OriginalButSigmoidToDefault", "DisplacementDistribution" });
  Options options;
  options.method = method == "Original"                   ? Options::Method::GainAndSigmoid
                   : method == "DisplacementDistribution" ? Options::Method::Displacements
                                                          : Options::Method::GainAlone;
  if (keys.Has("MaximumStepLength"))
  {
    options.stepLength = keys.Positive("MaximumStepLength");
  }
  else
  {
    options.stepLengthRatio = keys.Positive("MaximumStepLengthRatio");
  }
  options.gradientCount = keys.Integer("NumberOfGradientMeasurements", 0, Options::MostGradients);
  if (keys.Has("NumberOfJacobianMeasurements"))
  {
    options.jacobianCount = keys.Integer("NumberOfJacobianMeasurements", 1, Options::MostPoints);
  }
  options.exactSampleCount = keys.Integer("NumberOfSamplesForExactGradient", 1, Options::MostPoints);
  options.sigmoidScaleFactor = keys.Positive("SigmoidScaleFactor");
  if (options.method == Options::Method::Displacements)
  {
    options.usesPercentile =
      keys.At(0).Choice("MaximumDisplacementEstimationMethod", { "2sigma", "95percentile" }) != "2sigma";
    options.compensatesNoise = keys.At(0).Flag("NoiseCompensation");
  }
  return options;
}

reg::Optimizer
ReadAdaptiveDescent(const ParameterReader & keys, bool isLinear)
{
  using Time = reg::AdaptiveDescentOptions::Time;
  const bool                  isEstimated = keys.Flag("AutomaticParameterEstimation");
  reg::AdaptiveDescentOptions options{ ReadDescentOptions(keys, isEstimated) };
  const bool                  adapts = keys.Flag(keys.FirstOf({ "UseAdaptiveStepSizes", "UseCruzAcceleration" }));
  options.time = keys.Flag("UseConstantStep") ? Time::Constant : adapts ? Time::Adaptive : Time::Steady;
  options.initialTime = options.time == Time::Constant ? 0 : keys.Number("SigmoidInitialTime", 0);
  if (isEstimated)
  {
    options.estimation = ReadStepEstimation(keys);
  }
  else
  {
    options.estimation.reset();
    options.gains.sigmoidMin = keys.Number("SigmoidMin", -ParameterReader::Unbounded, -1e-6);
    options.gains.sigmoidMax = keys.Positive("SigmoidMax");
    options.gains.sigmoidScale = keys.Positive("SigmoidScale");
  }

  // A linear transform has long converged by then, while a spline is still on its way.
  const bool isLastLevel = static_cast<int>(keys.GetPosition()) + 1 == ReadLevelCount(keys);
  options.averagedShare = keys.Has("AveragedShareOfIterations") ? keys.Number("AveragedShareOfIterations", 0, 1)
                          : isLastLevel && isLinear             ? 0.5
                                                                : 0;
  return reg::AdaptiveDescent(options);
}

reg::Optimizer
ReadRegularStep(const ParameterReader & keys, bool)
{
  const double halving = std::exp2(-static_cast<double>(keys.GetPosition()));
  return reg::RegularStepDescent({ keys.Integer("MaximumNumberOfIterations", 0),
                                   keys.Has("MaximumStepLength") ? keys.Positive("MaximumStepLength") : 16 * halving,
                                   keys.Number("RelaxationFactor", 0, 1),
                                   keys.Has("MinimumStepLength") ? keys.Number("MinimumStepLength", 0) : 0.5 * halving,
                                   keys.Number("MinimumGradientMagnitude", 0) });
}

reg::Optimizer
ReadQuasiNewton(const ParameterReader & keys, bool)
{
  return reg::QuasiNewton({ keys.Integer("MaximumNumberOfIterations", 0),
                            keys.Integer("LBFGSUpdateAccuracy", 0, reg::QuasiNewtonOptions::LongestMemory),
                            keys.Number("GradientMagnitudeTolerance", 0),
                            keys.Flag("StopIfWolfeNotSatisfied"),
                            keys.Flag("NewSamplesEveryIteration"),
                            { keys.Positive("StepLength"),
                              keys.Number("LineSearchValueTolerance", 0, 1),
                              keys.Number("LineSearchGradientTolerance", 0, 1),
                              keys.Integer("MaximumNumberOfLineSearchIterations", 1) } });
}

reg::Optimizer
ReadConjugateGradient(const ParameterReader & keys, bool)
{
  constexpr const char *      typeKey = "ConjugateGradientType";
  reg::DirectionSearchOptions options{ keys.Integer("MaximumNumberOfIterations", 0), keys.Positive("StepLength") };
  options.valueTolerance = keys.Number("ValueTolerance", 0);
  options.mostTrials = keys.Integer("MaximumNumberOfLineSearchIterations", 1);
  const std::string type = keys.Choice(
    typeKey,
    { "PolakRibiere", "FletcherReeves", "SteepestDescent", "DaiYuan", "HestenesStiefel", "DaiYuanHestenesStiefel" });
  if (type != "PolakRibiere" && type != "FletcherReeves")
  {
    keys.Warn(typeKey, "ITK's optimizer lacks " + type + ", so the directions are those of PolakRibiere");
  }
  return reg::ConjugateGradient(options, type == "FletcherReeves");
}

reg::Optimizer
ReadPowell(const ParameterReader & keys, bool)
{
  const double halving = std::exp2(-static_cast<double>(keys.GetPosition()));
  return reg::PowellSearch({ keys.Integer("MaximumNumberOfIterations", 0),
                             keys.Has("MaximumStepLength") ? keys.Positive("MaximumStepLength") : 16 * halving,
                             keys.Has("StepTolerance") ? keys.Number("StepTolerance", 0) : 0.5 * halving,
                             keys.Number("ValueTolerance", 0) });
}

reg::Optimizer
ReadSimplex(const ParameterReader & keys, bool)
{
  reg::SimplexOptions options{ keys.Integer("MaximumNumberOfIterations", 0), keys.Number("ValueTolerance", 0) };
  if (!keys.Flag("AutomaticInitialSimplex"))
  {
    std::vector<double> & sides = options.sides.emplace();
    while (sides.size() < keys.Count("InitialSimplexDelta"))
    {
      sides.push_back(keys.At(sides.size()).Number("InitialSimplexDelta"));
    }
  }
  return reg::SimplexSearch(options);
}

reg::Optimizer
ReadEvolution(const ParameterReader & keys, bool)
{
  return reg::EvolutionSearch({ keys.Integer("MaximumNumberOfIterations", 0),
                                keys.Integer("PopulationSize", 0),
                                keys.Positive("StepLength"),
                                keys.Number("PositionToleranceMin", 0) });
}

reg::Optimizer
ReadFullSearch(const ParameterReader & keys, bool)
{
  const std::string key = "FullSearchSpace" + std::to_string(keys.GetPosition());
  if (keys.Count(key) == 0 || keys.Count(key) % 5 != 0)
  {
    keys.Fail(
      key, "give a name, a parameter's number, a least value, a greatest one and a step for each parameter to search");
  }
  // As in elastix, a parameter's last range counts, and the lowest parameter changes fastest.
  std::map<int, reg::SearchRange> byParameter;
  for (std::size_t first = 0; first < keys.Count(key); first += 5)
  {
    const int    parameter = keys.At(first + 1).Integer(key, 0);
    const double least = keys.At(first + 2).Number(key);
    byParameter[parameter] = {
      parameter, least, keys.At(first + 3).Number(key, least), keys.At(first + 4).Positive(key)
    };
  }
  std::vector<reg::SearchRange> ranges;
  ranges.reserve(byParameter.size());
  for (const auto & entry : byParameter)
  {
    ranges.push_back(entry.second);
  }
  return reg::FullSearch(ranges);
}

reg::Optimizer
ReadFiniteDifferences(const ParameterReader & keys, bool)
{
  return reg::FiniteDifferenceDescent(ReadDescentOptions(keys), keys.Positive("SP_c"), keys.Number("SP_gamma", 0));
}

const ComponentTable<decltype(ReadQuasiNewton)> &
GetOptimizers()
{
  static const ComponentTable<decltype(ReadQuasiNewton)> optimizers{
    { { "AdaptiveStochasticGradientDescent",
        "Steps of a / (A + t + 1)^alpha, where the time t runs faster while the gradients disagree.",
        { { "AutomaticParameterEstimation", "true", "Estimates a, alpha and the sigmoid from `MaximumStepLength`." },
          { "MaximumStepLength",
            "",
            "How far the first steps may move a point. By default it is the ratio below times the mean spacing within "
            "a slice." },
          { "MaximumStepLengthRatio", "1", "That ratio." },
          { "ASGDParameterEstimationMethod",
            "Original",
            "Or `OriginalButSigmoidToDefault` or `DisplacementDistribution`." },
          { "MaximumDisplacementEstimationMethod", "2sigma", "Or `95percentile`. For `DisplacementDistribution`." },
          { "NoiseCompensation", "true", "Shortens the steps by the samples' noise. For `DisplacementDistribution`." },
          { "NumberOfGradientMeasurements", "0", "With 0, the method decides." },
          { "NumberOfJacobianMeasurements", "", "By default as many as there are parameters, and at least 1000." },
          { "NumberOfSamplesForExactGradient", "100000", "How many samples make a gradient that counts as exact." },
          { "SigmoidScaleFactor", "0.1", "A factor of the estimated sigmoid's width." },
          { "SP_a", "400", "a, unless it is estimated." },
          { "SP_A", "20", "A." },
          { "SP_alpha", "0.602", "alpha, unless it is estimated." },
          { "UseAdaptiveStepSizes UseCruzAcceleration", "true", "If false, the time grows steadily." },
          { "UseConstantStep", "false", "Keeps the time at 0." },
          { "SigmoidInitialTime", "0", "The time of the first iteration." },
          { "SigmoidMin", "-0.8", "The least that the time grows by, unless it is estimated." },
          { "SigmoidMax", "1", "The most." },
          { "SigmoidScale", "1e-8", "The sigmoid's width, unless it is estimated." },
          { "AveragedShareOfIterations",
            "",
            "Not in elastix. With new samples, a level ends at the mean of this last share of its iterates. By default "
            "it is 0.5 at the last level of a linear transform, and otherwise 0." } } },
      ReadAdaptiveDescent },
    { { "StandardGradientDescent",
        "Steps of a / (A + k + 1)^alpha at iteration k.",
        { { "SP_a", "400", "a." }, { "SP_A", "50", "A." }, { "SP_alpha", "0.602", "alpha." } } },
      [](auto & keys, bool) { return reg::StandardDescent(ReadDescentOptions(keys)); } },
    { { "RegularStepGradientDescent",
        "Steps of a set length, on the same samples throughout a level.",
        { { "MaximumStepLength", "", "The first step. By default it is 16, halved at each level." },
          { "RelaxationFactor", "0.5", "The step's factor whenever the gradient reverses." },
          { "MinimumStepLength", "", "A shorter step ends the level. By default it is 0.5, halved at each level." },
          { "MinimumGradientMagnitude", "1e-8", "So does a shorter gradient." } } },
      ReadRegularStep },
    { { "QuasiNewtonLBFGS",
        "Limited-memory BFGS with a line search.",
        { { "MaximumNumberOfIterations", "100", "Counts directions of search." },
          { "LBFGSUpdateAccuracy", "5", "How many steps approximate the Hessian." },
          { "GradientMagnitudeTolerance", "1e-6", "A shorter gradient, relative to the parameters, ends the level." },
          { "StopIfWolfeNotSatisfied", "true", "So does a line search that fails." },
          { "StepLength", "1", "A line search's first trial." },
          { "MaximumNumberOfLineSearchIterations", "20", "Its most trials." },
          { "LineSearchValueTolerance", "1e-4", "The constant of the first Wolfe condition." },
          { "LineSearchGradientTolerance", "0.9", "That of the second." } } },
      ReadQuasiNewton },
    { { "ConjugateGradient",
        "ITK's conjugate gradients, with Brent's line search.",
        { { "MaximumNumberOfIterations", "100", "Counts directions of search." },
          { "ConjugateGradientType",
            "PolakRibiere",
            "Or `FletcherReeves`. elastix's other types get a warning, and the first." },
          { "StepLength", "1", "The length of the first trial." },
          { "MaximumNumberOfLineSearchIterations", "20", "A line search's most trials." },
          { "ValueTolerance", "1e-5", "A smaller share of gain ends the level." } } },
      ReadConjugateGradient },
    { { "Powell",
        "ITK's search along conjugate directions, without a gradient.",
        { { "MaximumStepLength", "", "A line search's first trial. By default it is 16, halved at each level." },
          { "StepTolerance", "", "It ends when its step is this certain. By default it is 0.5, halved at each level." },
          { "ValueTolerance", "1e-8", "A smaller share of gain ends the level." } } },
      ReadPowell },
    { { "Simplex",
        "ITK's method of Nelder and Mead. An iteration is one evaluation.",
        { { "InitialSimplexDelta", "1", "The first simplex's side for each parameter, before its scale divides it." },
          { "AutomaticInitialSimplex", "false", "Leaves those sides to ITK." },
          { "ValueTolerance", "1e-8", "The level may end when the corners' values differ by less." } } },
      ReadSimplex },
    { { "CMAEvolutionStrategy",
        "ITK's evolution strategy of one parent and one child, which adapts the covariance of its trials.",
        { { "StepLength", "1", "The first standard deviation of the trials." },
          { "PopulationSize", "0", "How many trials make an iteration. With 0, it is 4 + 3 ln(n) for n parameters." },
          { "PositionToleranceMin", "1e-8", "A smaller deviation ends the level." } } },
      ReadEvolution },
    { { "FullSearch",
        "Tries each point of a grid of parameters, and ends at the best.",
        { { "FullSearchSpace0",
            "",
            "For the level of that number: a name, a parameter's number, a least value, a greatest one and a step. "
            "Several such lists may follow each other." } } },
      ReadFullSearch },
    { { "FiniteDifferenceGradientDescent",
        "The standard descent along central differences, whose steps are c / (k + 1)^gamma.",
        { { "SP_a", "400", "a." },
          { "SP_A", "50", "A." },
          { "SP_alpha", "0.602", "alpha." },
          { "SP_c", "1", "c." },
          { "SP_gamma", "0.101", "gamma." } } },
      ReadFiniteDifferences }
  };
  return optimizers;
}
} // namespace

KeySection
ListOptimizerKeys()
{
  return {
    "Optimizers",
    { { "Optimizer", "", "Required. One of the components below." },
      { "MaximumNumberOfIterations", "500", "Of a level." },
      { "NewSamplesEveryIteration", "false", "Draws random samples anew for each iteration." },
      { "MaximumNumberOfSamplingAttempts", "0", "How many iterations in a row may have too few valid samples." } },
    ListComponents(GetOptimizers())
  };
}

reg::Optimizer
ReadOptimizer(const ParameterReader & keys, bool isLinear)
{
  return ReadComponent(keys, "Optimizer", 0, GetOptimizers(), isLinear);
}
} // namespace itk::ocl::elx
