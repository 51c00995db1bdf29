// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Registration.h"

#include "registration/Cost.h"
#include "registration/ReadableInputs.h"
#include "registration/ScaleEstimation.h"
#include "registration/StagePlan.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace itk::ocl::reg
{
namespace
{
[[noreturn]] void
FailForInvalidSamples(const Job & job, const TermPlan & term, double validShare, bool hasMoved)
{
  if (validShare < 0)
  {
    FailStage(job,
              "no sample lies in the fixed mask at this level. Give a larger mask, use fewer levels, or do not erode "
              "the mask.",
              { Option::ErodesMask });
  }
  std::vector<Option> blamed =
    hasMoved ? std::vector{ Option::StepLength, Option::EstimatesScales } : std::vector{ Option::AlignsCentres };
  blamed.push_back(Option::LeastValidShare);
  if (term.moving.mask)
  {
    blamed.push_back(Option::ErodesMask);
  }
  const unsigned int dimension = term.fixed.image->dimension;
  FailStage(job,
            std::string("too many samples map outside the moving image") +
              (term.moving.mask ? " or its mask: " : ": ") + ToText(std::floor(1000 * validShare) / 10) +
              "% lie inside, where " + ToText(100 * term.options.leastValidShare) + "% must. The fixed image covers " +
              DescribeBounds(term.fixed.image->grid, dimension) + ", and the moving image " +
              DescribeBounds(term.moving.image->grid, dimension) +
              (hasMoved ? ". The optimizer has moved them apart: use smaller steps, or have the scales estimated."
                        : ". Align their centres in a first, linear stage, or give an initial transform.") +
              (term.moving.mask ? " Check that the moving mask is not empty, nor eroded away." : ""),
            blamed);
}

std::vector<float>
InvertScales(const std::vector<double> & scales, bool takesWhole)
{
  std::vector<float> inverses(scales.size());
  std::transform(scales.begin(), scales.end(), inverses.begin(), [takesWhole](double scale) {
    return scale == 0 ? 0 : 1 / (takesWhole ? scale : std::sqrt(scale));
  });
  return inverses;
}

/** Takes a stage through its levels. */
class StageRun
{
public:
  StageRun(const StagePlan & plan, const Launcher & launcher, ImageCache & cache, StageObserver & observer)
    : m_Plan(plan)
    , m_Launcher(launcher)
    , m_Cache(cache)
    , m_Observer(observer)
  {}

  TransformResult
  Run()
  {
    const std::array<Volume, 2> deformations = m_Plan.initial.SendDeformations(m_Launcher);
    const TransformModel &      model = *m_Plan.model;
    const auto                  levels = static_cast<int>(m_Plan.terms.size());
    std::vector<float>          values(model.GetShape(0).valueCount);
    for (int level = 0; level < levels; ++level)
    {
      RandomStream random{};
      random.seed = m_Plan.options.seed;
      random.level = m_Plan.options.number << 8 | level;
      values = this->RunLevel(level,
                              { m_Launcher,
                                m_Plan.inputs,
                                m_Plan.initial,
                                deformations,
                                model,
                                model.GetShape(level),
                                m_Launcher.Send(level == 0 ? values : model.CarryTo(level, values)),
                                random });
    }
    return model.GetResult(levels - 1, values);
  }

private:
  std::vector<float>
  RunLevel(int level, const LevelContext & context)
  {
    const LevelOptions &          options = m_Plan.options.levels[level];
    const std::vector<TermPlan> & terms = m_Plan.terms[level];
    Monitor                       monitor;
    monitor.waitsForEachIteration = m_Observer.StartLevel(level);

    Cost                cost(context, terms, m_Cache, m_Plan.options);
    std::vector<double> scales = context.model.GetScales(level);
    if (scales.empty())
    {
      scales = m_EstimatedScales = level == 0 ? EstimateScales(cost) : m_EstimatedScales;
    }
    cost.SetScales(InvertScales(scales, options.optimizer.dividesByWholeScales));

    const auto readValues = [&] { return m_Launcher.Receive<float>(context.parameters, context.shape.valueCount); };
    const StageObserver::ResultReader readResult = [&] { return context.model.GetResult(level, readValues()); };
    int                               invalidInARow = 0;
    LogRow                            last;
    std::optional<bool>               isFlat;
    monitor.refuse = [&](const LogRow & row) {
      FailForInvalidSamples(m_Launcher.GetJob(), terms[row.invalidTerm.value_or(0)], row.validShare, m_HasMoved);
    };
    monitor.report = [&](const LogRow & row) {
      last = row;
      invalidInARow = row.invalidTerm ? invalidInARow + 1 : 0;
      if (invalidInARow == 0)
      {
        m_HasMoved = true;
        isFlat = isFlat.value_or(true) && row.square == 0;
        m_Observer.NoteIteration({ row.value,
                                   row.termValues,
                                   row.state.stepSize,
                                   row.state.time,
                                   std::sqrt(row.square),
                                   row.termGradientMagnitudes },
                                 readResult);
      }
      else if (invalidInARow > options.mostInvalidIterations)
      {
        monitor.refuse(row);
      }
    };

    const OptimizerResult result = options.optimizer.run(cost, monitor);
    if (invalidInARow > 0 && invalidInARow == options.optimizer.iterations)
    {
      monitor.refuse(last);
    }
    if (isFlat.value_or(false))
    {
      m_Observer.NoteFlatLevel();
    }
    std::vector<float> values = readValues();
    if (!std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); }))
    {
      FailStage(m_Launcher.GetJob(), "the optimizer has diverged. Use smaller steps.", { Option::StepLength });
    }
    m_Observer.EndLevel(result, readResult);
    return values;
  }

  const StagePlan &   m_Plan;
  const Launcher &    m_Launcher;
  ImageCache &        m_Cache;
  StageObserver &     m_Observer;
  std::vector<double> m_EstimatedScales;
  bool                m_HasMoved{};
};
} // namespace

StageObserver::~StageObserver() = default;

struct Registration::State
{
  State(const Inputs & given, const std::string & operation)
    : inputs(WithFirstIndexZero(given))
    , job(operation)
  {
    inputs = WithReadableTypes(std::move(inputs), job);
  }

  Inputs     inputs;
  Job        job;
  ImageCache cache{ job };
  bool       hasCheckedPixels{};
};

Registration::Registration(const Inputs & inputs, const std::string & operation)
  : m_State(std::make_unique<State>(inputs, operation))
{}

Registration::~Registration() = default;

void
Registration::Check(const StageOptions & options, const Inputs & inputs)
{
  static_cast<void>(StagePlan(options, WithFirstIndexZero(inputs)));
}

void
Registration::RequireMemory(const StageOptions & options)
{
  const StagePlan plan(options, m_State->inputs);
  plan.RequireMemory(plan.MakeLauncher(m_State->job));
}

TransformResult
Registration::Run(const StageOptions & options, StageObserver * observer)
{
  auto & [inputs, job, cache, hasCheckedPixels] = *m_State;
  const StagePlan         plan(options, inputs);
  const Launcher          launcher = plan.MakeLauncher(job);
  const MemoryReservation reservation(job, plan.RequireMemory(launcher));
  if (!hasCheckedPixels)
  {
    ReplaceNonFiniteOutsideMasks(cache, inputs.fixed, inputs.fixedMasks);
    ReplaceNonFiniteOutsideMasks(cache, inputs.moving, inputs.movingMasks);
    hasCheckedPixels = true;
  }
  plan.model->Initialize(cache);
  StageObserver none;
  return StageRun(plan, launcher, cache, observer ? *observer : none).Run();
}
} // namespace itk::ocl::reg
