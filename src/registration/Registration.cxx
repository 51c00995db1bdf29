// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Registration.h"

#include "registration/Sensitivity.h"
#include "registration/StagePlan.h"
#include "runtime/Device.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
std::string
ExplainLack(const TermPlan & term, double validShare, bool hasMoved)
{
  if (validShare < 0)
  {
    return "no sample lies in the fixed mask at this level. Give a larger mask, or use fewer resolutions or "
           "(ErodeMask \"false\").";
  }
  const unsigned int dimension = term.fixed.image->dimension;
  return std::string("too many samples map outside the moving image") + (term.moving.mask ? " or its mask: " : ": ") +
         ToText(std::floor(1000 * validShare) / 10) + "% lie inside, and RequiredRatioOfValidSamples is " +
         ToText(term.leastValidShare) + ". The fixed image covers " +
         DescribeBounds(term.fixed.image->grid, dimension) + ", and the moving image " +
         DescribeBounds(term.moving.image->grid, dimension) +
         (hasMoved ? ". The optimizer has moved them apart: use a smaller MaximumStepLength or SP_a, or "
                     "(AutomaticScalesEstimation \"true\")."
                   : ". Set (AutomaticTransformInitialization \"true\") in a first, linear stage, or give an initial "
                     "transform.") +
         (term.moving.mask ? " Check that the moving mask is not empty, nor eroded away (ErodeMask)." : "");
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

/** Whether the images can stay beside the levels, and leave room to make a level in one piece. */
bool
HasRoomForImages(Job & job, const Inputs & inputs, std::uint64_t levelBytes)
{
  std::uint64_t bytes = levelBytes;
  std::uint64_t scratch = 0;
  for (const auto * images : { &inputs.fixed, &inputs.moving, &inputs.fixedMasks, &inputs.movingMasks })
  {
    for (const InputImage & image : *images)
    {
      if (image.GetLayout().Bytes() > job.GetDeviceInfo().LargestAllocationBytes)
      {
        return false;
      }
      bytes += image.GetLayout().Bytes();
      scratch = std::max<std::uint64_t>(scratch, 2 * image.GetLayout().With(ScalarType::Float32).Bytes());
    }
  }
  return job.GetDevice().pool.GetBudget() >= bytes + scratch;
}

/** Takes a stage through its levels. */
class StageRun
{
public:
  StageRun(const StagePlan & plan, ImageStore & store, unsigned int stage, StageObserver & observer)
    : m_Plan(plan)
    , m_Store(store)
    , m_Stage(stage)
    , m_Observer(observer)
    , m_Launcher(plan.MakeLauncher(store.GetJob()))
  {}

  TransformEntries
  Run()
  {
    m_Store.SetKeepsImages(HasRoomForImages(m_Store.GetJob(), m_Plan.inputs, m_Plan.RequireMemory(m_Launcher)));
    const std::array<Volume, 2> deformations = m_Plan.initial.SendDeformations(m_Launcher);
    const TransformModel &      model = *m_Plan.model;
    const auto                  levels = static_cast<int>(m_Plan.levels.size());
    std::vector<float>          values(model.GetShape(0).valueCount);
    for (int level = 0; level < levels; ++level)
    {
      values = this->RunLevel(level,
                              { m_Launcher,
                                m_Plan.inputs,
                                m_Plan.initial,
                                deformations,
                                model,
                                model.GetShape(level),
                                m_Launcher.Send(level == 0 ? values : model.CarryTo(level, values)),
                                { m_Plan.seed, m_Stage << 8 | level } });
    }
    return model.Describe(levels - 1, values);
  }

private:
  std::vector<float>
  RunLevel(int number, const LevelSetting & setting)
  {
    const StagePlan::Level & level = m_Plan.levels[number];
    Monitor                  monitor;
    monitor.isInStep = m_Observer.StartLevel(number, level.optimizer.iterations);

    Cost                cost(setting, level.terms, m_Store, m_Plan.hasRelativeWeights);
    std::vector<double> scales = setting.model.GetScales(number);
    if (scales.empty())
    {
      scales = m_EstimatedScales = number == 0 ? EstimateScales(cost) : m_EstimatedScales;
    }
    cost.SetScales(InvertScales(scales, level.optimizer.dividesByWholeScales));

    const auto readValues = [&] { return m_Launcher.Receive<float>(setting.parameters, setting.shape.valueCount); };
    const StageObserver::Describer describe = [&] { return setting.model.Describe(number, readValues()); };
    int                            lacking = 0;
    Record                         last;
    std::optional<bool>            isFlat;
    monitor.refuse = [&](const Record & record) {
      m_Store.GetJob().Fail(ExplainLack(level.terms[record.lackingTerm.value_or(0)], record.validShare, m_HasMoved));
    };
    monitor.report = [&](const Record & record) {
      last = record;
      lacking = record.lackingTerm ? lacking + 1 : 0;
      if (lacking > level.attempts)
      {
        monitor.refuse(record);
      }
      if (lacking == 0)
      {
        m_HasMoved = true;
        isFlat = isFlat.value_or(true) && record.square == 0;
        m_Observer.NoteIteration(
          { record.value, record.termValues, record.state.s[0], record.state.s[1], std::sqrt(record.square) },
          describe);
      }
    };

    const std::string reason = level.optimizer.run(cost, monitor);
    if (lacking > 0 && lacking == level.optimizer.iterations)
    {
      monitor.refuse(last);
    }
    if (isFlat.value_or(false))
    {
      m_Plan.parameters.Warn("Metric",
                             "its gradient is 0 throughout a level, so nothing moves. Unless the images are equal, one "
                             "is flat there, perhaps because an integer internal pixel type drops its fractions");
    }
    std::vector<float> values = readValues();
    if (!std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); }))
    {
      m_Store.GetJob().Fail("the optimizer has diverged. Use a smaller MaximumStepLength or SP_a.");
    }
    m_Observer.EndLevel(reason, describe);
    return values;
  }

  const StagePlan &   m_Plan;
  ImageStore &        m_Store;
  unsigned int        m_Stage;
  StageObserver &     m_Observer;
  Launcher            m_Launcher;
  std::vector<double> m_EstimatedScales;
  bool                m_HasMoved{};
};
} // namespace

struct Registration::State
{
  explicit State(const std::string & operation)
    : job(operation)
  {}

  Job        job;
  ImageStore store{ job };
};

Registration::Registration(const std::string & operation)
  : m_State(std::make_unique<State>(operation))
{}

Registration::~Registration() = default;

std::vector<int>
Registration::Check(const ParameterSource & parameters, const Inputs & inputs)
{
  const StagePlan  plan(Options(parameters), inputs);
  std::vector<int> iterations;
  for (const StagePlan::Level & level : plan.levels)
  {
    iterations.push_back(level.optimizer.iterations);
  }
  return iterations;
}

void
Registration::RequireMemory(const ParameterSource & parameters, const Inputs & inputs)
{
  const StagePlan plan(Options(parameters), inputs);
  plan.RequireMemory(plan.MakeLauncher(m_State->job));
}

TransformEntries
Registration::Run(const ParameterSource & parameters,
                  const Inputs &          inputs,
                  unsigned int            stage,
                  StageObserver &         observer)
{
  const StagePlan plan(Options(parameters), inputs);
  return StageRun(plan, m_State->store, stage, observer).Run();
}


} // namespace itk::ocl::reg
