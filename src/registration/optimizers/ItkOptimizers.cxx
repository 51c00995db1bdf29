// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/optimizers/ItkOptimizers.h"

#include "itkNormalVariateGenerator.h"
#include "itkOnePlusOneEvolutionaryOptimizer.h"
#include "registration/OptionError.h"
#include "registration/optimizers/HostCost.h"

#include "itkAmoebaOptimizer.h"
#include "itkCommand.h"
#include "itkExhaustiveOptimizer.h"
#include "itkFRPROptimizer.h"
#include "itkGradientDescentOptimizer.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
using Position = HostCost::ParametersType;

void
ObserveIterations(Object & optimizer, const std::function<void()> & observer)
{
  const auto command = FunctionCommand::New();
  command->SetCallback([observer](const EventObject &) { observer(); });
  optimizer.AddObserver(IterationEvent(), command);
}

/** `run` gets the cost, and returns the condition that stopped it, or nothing if the iterations ran out. */
Optimizer
OnHost(int iterations, HostCost::Space space, const std::function<std::optional<std::string>(HostCost &)> & run)
{
  const auto runLevel = [iterations, space, run](Cost & cost, const Monitor & monitor) {
    const auto stopCondition = iterations > 0 ? run(*HostCost::New(cost, monitor, space)) : std::nullopt;
    return stopCondition ? OptimizerResult{ *stopCondition } : OptimizerResult();
  };
  return { iterations, runLevel, 2, {}, space == HostCost::Space::Parameters };
}

Optimizer
WithoutGradient(Optimizer optimizer)
{
  optimizer.checkParameterCount = [](std::int64_t count) {
    if (count > MostParametersWithoutGradient)
    {
      throw OptionError("it takes at most " + std::to_string(MostParametersWithoutGradient) +
                          " parameters, and the transform has " + std::to_string(count) +
                          "; choose an optimizer that uses the metric's gradient",
                        { Option::Optimizer });
    }
  };
  return optimizer;
}

std::optional<std::string>
SearchDirections(PowellOptimizer & optimizer, const DirectionSearchOptions & options, HostCost & cost)
{
  cost.Prepare(optimizer);
  // ITK counts from 0 up to and with this number.
  optimizer.SetMaximumIteration(options.iterations - 1);
  optimizer.SetMaximumLineIteration(options.mostTrials);
  optimizer.SetStepLength(options.firstStep);
  optimizer.SetStepTolerance(options.stepTolerance);
  optimizer.SetValueTolerance(options.valueTolerance);

  int        reported = 0;
  const auto report = [&] {
    ++reported;
    cost.GetValue(optimizer.GetCurrentPosition());
    cost.ReportLast();
  };
  ObserveIterations(optimizer, report);
  optimizer.StartOptimization();
  if (reported == options.iterations)
  {
    cost.MoveTo(optimizer.GetCurrentPosition());
    return std::nullopt;
  }
  report();
  return "Almost no decrease in function value anymore";
}

/** A cost's value through a function of the position. */
class MappedCost final : public SingleValuedCostFunction
{
public:
  using Self = MappedCost;
  using Pointer = SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  unsigned int
  GetNumberOfParameters() const override
  {
    return count;
  }

  MeasureType
  GetValue(const ParametersType & position) const override
  {
    return evaluate(position);
  }

  void
  GetDerivative(const ParametersType &, DerivativeType &) const override
  {
    itkExceptionMacro("A search without a gradient has asked for one.");
  }

  unsigned int                            count{};
  std::function<double(const Position &)> evaluate;
};

double
CountValues(const SearchRange & range)
{
  return std::floor((range.most - range.least) / range.step) + 1;
}

/** ITK's grid has an odd number of points a side, so it counts the values, and one too many is passed over. */
std::string
SearchFully(const std::vector<SearchRange> & ranges, HostCost & cost)
{
  const auto positionOf = [&](const Position & counts) {
    Position position = cost.GetStart();
    for (unsigned int axis = 0; axis < ranges.size(); ++axis)
    {
      position[ranges[axis].parameter] = ranges[axis].least + counts[axis] * ranges[axis].step;
    }
    return position;
  };
  bool       isInRange{};
  const auto counted = MappedCost::New();
  counted->count = ranges.size();
  counted->evaluate = [&](const Position & counts) {
    isInRange = std::equal(counts.begin(), counts.end(), ranges.begin(), [](double count, const SearchRange & range) {
      return count < CountValues(range);
    });
    return isInRange ? cost.GetValue(positionOf(counts)) : HUGE_VAL;
  };

  ExhaustiveOptimizer::StepsType halves(ranges.size());
  Position                       middle(ranges.size());
  for (unsigned int axis = 0; axis < ranges.size(); ++axis)
  {
    middle[axis] = halves[axis] = static_cast<SizeValueType>(CountValues(ranges[axis]) / 2);
  }
  const auto optimizer = ExhaustiveOptimizer::New();
  optimizer->SetCostFunction(counted);
  optimizer->SetNumberOfSteps(halves);
  optimizer->SetInitialPosition(middle);
  optimizer->SetScales(ExhaustiveOptimizer::ScalesType(ranges.size(), 1));
  ObserveIterations(*optimizer, [&] { isInRange ? cost.ReportLast() : void(); });
  optimizer->StartOptimization();

  const Position best = positionOf(optimizer->GetMinimumMetricValuePosition());
  if (cost.GetValue(best) == HostCost::WorstValue)
  {
    throw OptionError(
      "no position in the search's ranges leaves enough samples in the moving image; give ranges nearer to the start",
      { Option::Optimizer });
  }
  cost.Report(best);
  return "The full range has been searched";
}

/** ITK counts a step in lengths of the direction, which noise can make so long that the step leaps over the minimum. */
class ConjugateDirections : public FRPROptimizer
{
public:
  using Self = ConjugateDirections;
  using Pointer = SmartPointer<Self>;

  itkFactorylessNewMacro(Self);

protected:
  using FRPROptimizer::LineOptimize;

  void
  LineOptimize(ParametersType * position, ParametersType & direction, double * value, ParametersType & scratch) override
  {
    ParametersType unit = direction;
    unit.normalize();
    FRPROptimizer::LineOptimize(position, unit, value, scratch);
  }
};
} // namespace

Optimizer
PowellSearch(const DirectionSearchOptions & options)
{
  RequirePositive("the first step", options.firstStep);
  return WithoutGradient(OnHost(options.iterations, HostCost::Space::Parameters, [options](HostCost & cost) {
    return SearchDirections(*PowellOptimizer::New(), options, cost);
  }));
}

Optimizer
ConjugateGradient(const DirectionSearchOptions & options, bool isFletcherReeves)
{
  RequirePositive("the first step", options.firstStep);
  const auto run = [options, isFletcherReeves](HostCost & cost) -> std::optional<std::string> {
    HostCost::DerivativeType gradient;
    cost.GetDerivative(cost.GetStart(), gradient);
    if (gradient.is_zero())
    {
      cost.ReportLast();
      return "The gradient magnitude has (nearly) vanished";
    }
    const auto optimizer = ConjugateDirections::New();
    isFletcherReeves ? optimizer->SetToFletchReeves() : optimizer->SetToPolakRibiere();
    return SearchDirections(*optimizer, options, cost);
  };
  return OnHost(options.iterations, HostCost::Space::ScaledParameters, run);
}

Optimizer
SimplexSearch(const SimplexOptions & options)
{
  const auto run = [options](HostCost & cost) {
    const auto optimizer = AmoebaOptimizer::New();
    cost.Prepare(*optimizer);
    optimizer->SetMaximumNumberOfIterations(options.evaluations);
    optimizer->SetFunctionConvergenceTolerance(options.valueTolerance);
    if (options.sides)
    {
      std::vector<double> sides = *options.sides;
      sides.resize(cost.GetNumberOfParameters(), 1);
      optimizer->SetInitialSimplexDelta(Position(sides.data(), sides.size()));
    }

    int evaluations = 0;
    ObserveIterations(*optimizer, [&] {
      ++evaluations;
      cost.ReportLast();
    });
    optimizer->StartOptimization();
    cost.GetValue(optimizer->GetCurrentPosition());
    cost.ReportLast();
    return evaluations < options.evaluations ? std::optional<std::string>("The simplex has converged") : std::nullopt;
  };
  return WithoutGradient(OnHost(options.evaluations, HostCost::Space::Parameters, run));
}

Optimizer
EvolutionSearch(const EvolutionOptions & options)
{
  RequirePositive("the first radius of the search", options.radius);
  const auto run = [options](HostCost & cost) -> std::optional<std::string> {
    const int  trials = options.populationSize > 0 ? options.populationSize
                                                   : 4 + static_cast<int>(3 * std::log(cost.GetNumberOfParameters()));
    const auto noise = Statistics::NormalVariateGenerator::New();
    noise->Initialize(static_cast<int>(cost.GetSeed() % INT_MAX));

    // ITK's own factors adapt far more slowly than the samples of a level allow.
    constexpr double growth = 1.5;
    const auto       optimizer = OnePlusOneEvolutionaryOptimizer::New();
    cost.Prepare(*optimizer);
    optimizer->SetNormalVariateGenerator(noise);
    optimizer->Initialize(options.radius, growth);
    optimizer->SetEpsilon(options.leastRadius);
    optimizer->SetMaximumIteration(std::min<std::int64_t>(std::int64_t{ options.generations } * trials, INT_MAX));
    int        made = 0;
    const auto report = [&] {
      cost.GetValue(optimizer->GetCurrentPosition());
      cost.Report(optimizer->GetCurrentPosition(), optimizer->GetFrobeniusNorm());
    };
    ObserveIterations(*optimizer, [&] { ++made % trials == 0 ? report() : void(); });
    optimizer->StartOptimization();
    if (made / trials == options.generations)
    {
      return std::nullopt;
    }
    report();
    return "The minimum step length condition has been reached";
  };
  return WithoutGradient(OnHost(options.generations, HostCost::Space::ScaledParameters, run));
}

Optimizer
FullSearch(const std::vector<SearchRange> & ranges)
{
  double combinations = 1;
  for (const SearchRange & range : ranges)
  {
    RequirePositive("the step of a range", range.step);
    RequireInRange("the end of a range", range.most, range.least);
    combinations *= CountValues(range);
  }
  RequireInRange("the number of ranges", static_cast<double>(ranges.size()), 1);
  RequireInRange("the number of positions to search", combinations, 1, 1 << 24);

  Optimizer optimizer = OnHost(static_cast<int>(combinations), HostCost::Space::Parameters, [ranges](HostCost & cost) {
    return SearchFully(ranges, cost);
  });
  optimizer.checkParameterCount = [ranges](std::int64_t count) {
    for (const SearchRange & range : ranges)
    {
      if (range.parameter < 0 || range.parameter >= count)
      {
        throw OptionError("a range is of parameter " + std::to_string(range.parameter) +
                            "; the transform's are numbered from 0 to " + std::to_string(count - 1),
                          { Option::Optimizer });
      }
    }
  };
  return optimizer;
}

Optimizer
FiniteDifferenceDescent(const DescentOptions & options, double c, double gamma)
{
  RequirePositive("the step of the differences", c);
  const auto run = [options, c, gamma](HostCost & cost) {
    const auto optimizer = GradientDescentOptimizer::New();
    int        iteration = 0;
    const auto prepareIteration = [&] {
      optimizer->SetLearningRate(options.gains.a / std::pow(options.gains.offset + iteration + 1, options.gains.alpha));
      cost.UseFiniteDifferences(c / std::pow(iteration + 1, gamma));
      cost.UseSamples(options.usesNewSamples ? iteration : 0);
    };
    cost.Prepare(*optimizer);
    optimizer->SetNumberOfIterations(options.iterations);
    ObserveIterations(*optimizer, [&] {
      cost.Report(optimizer->GetCurrentPosition(), optimizer->GetLearningRate());
      ++iteration;
      prepareIteration();
    });
    prepareIteration();
    optimizer->StartOptimization();
    return std::nullopt;
  };
  return WithoutGradient(OnHost(options.iterations, HostCost::Space::ScaledParameters, run));
}
} // namespace itk::ocl::reg
