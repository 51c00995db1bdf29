// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/optimizers/GradientDescent.h"

#include "KernelSources.h"
#include "registration/OptionError.h"
#include "registration/optimizers/Iterate.h"
#include "runtime/Device.h"

#include <algorithm>

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/optimizers/GradientDescentConstants.cl"

using Time = AdaptiveDescentOptions::Time;

void
RequireUsable(const Gains & gains)
{
  RequireInRange("the gain", gains.a, 0);
  RequireInRange("the gain's offset", gains.offset, 0);
  RequireInRange("the gain's exponent", gains.alpha, 0);
  RequirePositive("minus the sigmoid's minimum", -gains.sigmoidMin);
  RequirePositive("the sigmoid's maximum", gains.sigmoidMax);
  RequirePositive("the sigmoid's scale", gains.sigmoidScale);
}

/** Each iteration is a few launches. */
void
DescendByLaunches(const AdaptiveDescentOptions & options,
                  const OptimizerConstants &     constants,
                  const Volume &                 mean,
                  Cost &                         cost,
                  const Monitor &                monitor)
{
  Kernel kernel = cost.MakeKernel(
    "Descend", std::string(kernels::GradientDescentConstants) + kernels::GradientDescent + kernels::Descend);
  kernel.SetArguments(LoggedIteration{});
  cost.AddGradientArguments(kernel);
  kernel.AddArguments(cost.MakeVector(), cost.GetContext().parameters, mean, constants);
  Iterate(cost, monitor, options.iterations, [&](const LoggedIteration & iteration) {
    cost.Evaluate({ SampleSet::Purpose::Iteration, options.usesNewSamples ? iteration.number : 0 });
    kernel.SetArguments(iteration);
    cost.Launch(kernel);
  });
}

/** Each run of iterations is one launch. */
void
DescendFused(const AdaptiveDescentOptions & options,
             const OptimizerConstants &     constants,
             const Volume &                 mean,
             Cost &                         cost,
             const Monitor &                monitor)
{
  const Launcher & launcher = cost.GetContext().launcher;
  const bool       hasFence = launcher.GetJob().GetDevice().hasDeviceFence;
  Term &           term = *cost.GetFusedTerm();
  Kernel           kernel = term.MakeKernel("DescendFused",
                                  std::string(kernels::Gradient) + kernels::GradientDescentConstants +
                                    kernels::GradientDescent + kernels::Tasks + kernels::FusedDescent,
                                  Defines().Set("HAS_DEVICE_FENCE", hasFence));
  const Volume     gradient = cost.MakeVector();
  const Volume     counts = launcher.Allocate(ScalarType::Int64, sizeof(TaskCounts) / sizeof(cl_long));
  const Volume     kept = launcher.Allocate(ScalarType::UInt8, term.GetPlan().CountKeptBytes());
  IterateInRuns(cost, monitor, options.iterations, [&](const LoggedIteration & first, int count) {
    const SampleSet samples{ SampleSet::Purpose::Iteration, options.usesNewSamples ? first.number : 0 };
    const int       batches = term.StartFusedRun(kernel, samples, count, kept);
    cost.AddGradientArguments(kernel);
    kernel.AddArguments(gradient, mean, constants, FusedRun{ first, count, batches, options.usesNewSamples }, counts);
    ClearWords(launcher.GetJob(), counts);
    // The steps have groups of their own, so that the others draw the next samples meanwhile.
    launcher.Launch(kernel, hasFence ? batches + 1 + cost.CountGroups() : 1);
  });
}

/** Without a step of the time for each iteration, the sigmoid decides it. */
void
Descend(const AdaptiveDescentOptions & options, std::optional<double> timeStep, Cost & cost, const Monitor & monitor)
{
  const Gains &      gains = options.gains;
  OptimizerConstants constants{};
  constants.a = gains.a;
  constants.offset = gains.offset;
  constants.alpha = gains.alpha;
  constants.initialTime = options.initialTime;
  constants.sigmoidMin = gains.sigmoidMin;
  constants.sigmoidMax = gains.sigmoidMax;
  constants.sigmoidScale = timeStep ? 0 : std::max<double>(gains.sigmoidScale, std::numeric_limits<float>::min());
  constants.timeStep = timeStep.value_or(0);

  const bool isNoisy = options.usesNewSamples && cost.IsRandom();
  const int  averaged = isNoisy ? static_cast<int>(options.averagedShare * options.iterations) : 0;
  constants.firstAveraged = options.iterations - averaged;

  const Volume mean = cost.MakeVector();
  (cost.GetFusedTerm() ? DescendFused : DescendByLaunches)(options, constants, mean, cost, monitor);
  if (averaged > 0)
  {
    cost.Combine(cost.GetContext().parameters, 1, mean, 0, mean);
  }
}

OptimizerResult
DescendAdaptively(AdaptiveDescentOptions options, Cost & cost, const Monitor & monitor)
{
  Gains & gains = options.gains;
  if (options.estimation && options.iterations > 0)
  {
    gains = EstimateGains(*options.estimation, cost, monitor, gains.offset, options.usesNewSamples);
  }
  // The gradients of two different regions say nothing by agreeing.
  const bool            changesRegion = options.estimation && options.usesNewSamples && cost.IsConfinedToRegions();
  std::optional<double> timeStep;
  if (options.time != Time::Adaptive || changesRegion)
  {
    timeStep = options.time == Time::Constant ? 0 : (gains.sigmoidMin + gains.sigmoidMax) / 2;
  }
  Descend(options, timeStep, cost, monitor);

  OptimizerResult result;
  result.gains = gains;
  return result;
}
} // namespace

Optimizer
StandardDescent(const DescentOptions & options)
{
  RequireUsable(options.gains);
  const auto run = [options](Cost & cost, const Monitor & monitor) {
    Descend({ options }, 1, cost, monitor);
    return OptimizerResult();
  };
  return { options.iterations, run, 2 };
}

Optimizer
AdaptiveDescent(const AdaptiveDescentOptions & options)
{
  RequireUsable(options.gains);
  RequireInRange("the initial time", options.initialTime, 0);
  RequireInRange("the averaged share of the iterations", options.averagedShare, 0, 1);
  const auto run = [options](Cost & cost, const Monitor & monitor) {
    return DescendAdaptively(options, cost, monitor);
  };
  if (!options.estimation)
  {
    return { options.iterations, run, 2 };
  }
  RequireUsable(*options.estimation);
  return { options.iterations,
           run,
           StepEstimationVectors,
           [estimation = *options.estimation](std::int64_t parameters, std::int64_t pixels) {
             return CountBytes(estimation, parameters, pixels);
           } };
}
} // namespace itk::ocl::reg
