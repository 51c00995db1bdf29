// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "KernelSources.h"
#include "registration/StepEstimation.h"

namespace itk::ocl::reg
{
namespace
{
struct Descent
{
  explicit Descent(const Options & options, double usualOffset)
    : iterations(options.Integer("MaximumNumberOfIterations", 500, 0))
    , drawsAnew(options.Flag("NewSamplesEveryIteration", false))
  {
    gains.a = options.Number("SP_a", gains.a, 0);
    gains.offset = options.Number("SP_A", usualOffset, 0);
    gains.alpha = options.Number("SP_alpha", gains.alpha, 0);
  }

  /** Without a lapse of time for each iteration, the sigmoid decides it. */
  std::string
  Run(Cost & cost, const Monitor & monitor, std::optional<double> lapse) const
  {
    const double width = lapse ? 0 : std::max<double>(gains.sigmoidScale, std::numeric_limits<float>::min());
    Kernel       kernel = cost.MakeKernel("Descend", kernels::GradientDescent);
    kernel.SetArguments(cl_int4{});
    cost.AddGradientArguments(kernel);
    kernel.AddArguments(cost.MakeVector(),
                        cost.GetSetting().parameters,
                        ToFloat4({ gains.a, gains.offset, gains.alpha, firstTime }),
                        ToFloat4({ gains.sigmoidMin, gains.sigmoidMax, width, lapse.value_or(0) }));
    const int      averaged = drawsAnew && cost.IsRandom() ? static_cast<int>(averagedShare * iterations) : 0;
    const Volume & parameters = cost.GetSetting().parameters;
    const Volume   mean = cost.MakeVector();
    Iterate(cost, monitor, iterations, [&](cl_int4 turn) {
      cost.Evaluate({ Draw::Purpose::Iteration, drawsAnew ? turn.s[0] : 0 });
      kernel.SetArguments(turn);
      cost.Launch(kernel);
      if (const int count = turn.s[0] + 1 - (iterations - averaged); count > 0)
      {
        cost.Combine(mean, 1 - 1.0 / count, mean, 1.0 / count, parameters);
      }
    });
    if (averaged > 0)
    {
      cost.Combine(parameters, 1, mean, 0, mean);
    }
    return AllIterationsDone;
  }

  int    iterations;
  bool   drawsAnew;
  Gains  gains;
  double firstTime{};
  /** The result is the mean of this last share of the iterates, which has less of their noise (Polyak, 1990). */
  double averagedShare{};
};
} // namespace

Optimizer
ReadStandardDescent(const Options & options, const Inputs &, const TransformModel::Shape &)
{
  const Descent descent(options, 50);
  return { descent.iterations, 2, 0, [descent](Cost & cost, const Monitor & monitor) {
            return descent.Run(cost, monitor, 1);
          } };
}

Optimizer
ReadAdaptiveDescent(const Options & options, const Inputs & inputs, const TransformModel::Shape & shape)
{
  const bool isConstant = options.Flag("UseConstantStep", false);
  const bool adapts = options.Flag("UseAdaptiveStepSizes", options.Flag("UseCruzAcceleration", true));
  Descent    given(options, 20);
  given.firstTime = isConstant ? 0 : options.Number("SigmoidInitialTime", 0, 0);
  // A linear transform has long converged by then, while a spline is still on its way.
  const bool isLastLevel = static_cast<int>(options.GetPosition()) + 1 == ReadLevelCount(options);
  given.averagedShare =
    options.Number("AveragedShareOfIterations", isLastLevel && shape.nodeCounts == Extent{} ? 0.5 : 0, 0, 1);
  given.gains.sigmoidMin = options.Number("SigmoidMin", given.gains.sigmoidMin, -Options::Unbounded, -1e-6);
  given.gains.sigmoidMax = options.Positive("SigmoidMax", given.gains.sigmoidMax);
  given.gains.sigmoidScale = options.Positive("SigmoidScale", given.gains.sigmoidScale);

  std::optional<StepEstimation> estimation;
  if (options.Flag("AutomaticParameterEstimation", true))
  {
    estimation.emplace(options, inputs, shape);
  }
  const auto run = [=](Cost & cost, const Monitor & monitor) {
    Descent descent = given;
    Gains & gains = descent.gains;
    if (estimation && descent.iterations > 0)
    {
      gains = estimation->Estimate(cost, monitor, gains.offset, descent.drawsAnew);
    }
    // The gradients of two different regions say nothing by agreeing.
    const bool usesSigmoid = adapts && !(estimation && descent.drawsAnew && cost.IsConfinedToRegions());
    const auto lapse = usesSigmoid ? std::nullopt : std::optional((gains.sigmoidMin + gains.sigmoidMax) / 2);
    return descent.Run(cost, monitor, isConstant ? 0 : lapse) + ", with SP_a " + ToText(gains.a) + ", SP_alpha " +
           ToText(gains.alpha) + ", SigmoidMin " + ToText(gains.sigmoidMin) + " and SigmoidScale " +
           ToText(gains.sigmoidScale);
  };
  return { given.iterations, estimation ? StepEstimation::Vectors : 2, estimation ? estimation->CountBytes() : 0, run };
}
} // namespace itk::ocl::reg
