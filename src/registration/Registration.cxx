// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Registration.h"

#include "registration/Cost.h"
#include "registration/ReadableInputs.h"
#include "registration/Diagnosis.h"
#include "registration/Outliers.h"
#include "registration/ScaleEstimation.h"
#include "registration/StagePlan.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace itk::ocl::reg
{
namespace
{
/** Once for all stages, this decides how the cache reads pixels that would spoil a metric. */
void
PrepareImages(const Inputs & inputs, ImageCache & cache, StageObserver & observer)
{
  for (std::size_t number = 0; number < inputs.rigidities.size(); ++number)
  {
    const std::string        name = "the rigidity image '" + inputs.rigidityNames.at(number) + "'";
    const Intensities::Range range = Intensities(cache, inputs.rigidities[number], nullptr).FindRange();
    RequireFinitePixels(cache.GetJob(), range, name, false);
    if (range.most <= 0)
    {
      observer.Warn(
        { name + " has no value above 0, so it keeps nothing rigid. Give it 1 where the image must stay rigid.", {} });
    }
  }
  for (const auto & [images, masks] :
       { std::pair(&inputs.fixed, &inputs.fixedMasks), std::pair(&inputs.moving, &inputs.movingMasks) })
  {
    ReplaceNonFiniteOutsideMasks(cache, *images, *masks);
    for (std::size_t number = 0; number < images->size(); ++number)
    {
      const RegistrationImage &                    image = (*images)[number];
      const std::vector<const RegistrationImage *> own = MasksOfImage(*images, *masks, number);
      const std::string                            name = NameOf(inputs, image);
      const Intensities::Range                     range = Intensities(cache, image, nullptr).FindRange();
      RequireFinitePixels(cache.GetJob(), range, name, own.front() != nullptr);
      if (!inputs.replacesOutliers)
      {
        continue;
      }
      if (const auto warning = HandleOutliers(cache, image, own.size() == 1 ? own.front() : nullptr, range, name))
      {
        observer.Warn(*warning);
      }
    }
  }
}

/** The scales of one frame serve each node in time. */
std::vector<float>
InvertScales(const std::vector<double> & scales, std::int64_t valueCount, bool takesWhole)
{
  std::vector<float> inverses(valueCount);
  for (std::size_t value = 0; value < inverses.size(); ++value)
  {
    const double scale = scales[value % scales.size()];
    inverses[value] = scale == 0 ? 0 : 1 / (takesWhole ? scale : std::sqrt(scale));
  }
  return inverses;
}

/** Whether any of a few new sets of samples is valid. If so, those of the last iteration were merely unlucky. */
bool
HasValidSamples(Cost & cost)
{
  constexpr int trials = 8;
  const Volume  gradient = cost.MakeVector();
  for (int trial = 0; trial < trials; ++trial)
  {
    cost.Evaluate({ SampleSet::Purpose::Trial, trial });
    cost.Collect(trial, gradient, gradient);
  }
  const std::vector<LogRow> rows = cost.ReadLog(trials);
  return std::any_of(rows.begin(), rows.end(), [](const LogRow & row) { return !row.invalidTerm; });
}

LevelPixels
DownloadLevel(const Launcher & launcher, ImageCache & cache, LevelImagePlan plan)
{
  plan.splineOrder = 1;
  plan.staysOnHost = true;
  const LevelImage    image(launcher, cache, plan);
  const Region        region = plan.GetLayout().region;
  const float * const pixels = image.hostPixels.get();
  return { { region, image.grid.indexToPoint, image.grid.pointToIndex }, { pixels, pixels + region.PixelCount() } };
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
      values = level == 0 ? values : model.CarryTo(level, values);
      const std::vector<float> constants = model.GetConstants();
      values.insert(values.end(), constants.begin(), constants.end());
      values = this->RunLevel(level,
                              { m_Launcher,
                                m_Plan.inputs,
                                m_Plan.initial,
                                deformations,
                                model,
                                model.GetShape(level),
                                m_Launcher.Send(std::move(values)),
                                random,
                                level });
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
    m_Observer.NoteImages([&](std::size_t term, bool isFixed) {
      return DownloadLevel(m_Launcher, m_Cache, isFixed ? terms.at(term).fixed : terms.at(term).moving);
    });

    Cost                cost(context, terms, m_Cache, m_Plan.options);
    std::vector<double> scales = context.model.GetScales(level);
    if (scales.empty())
    {
      scales = m_EstimatedScales = level == 0 ? EstimateScales(cost) : m_EstimatedScales;
    }
    cost.SetScales(InvertScales(scales, context.shape.valueCount, options.optimizer.dividesByWholeScales));

    const auto readValues = [&] { return m_Launcher.Receive<float>(context.parameters, context.shape.valueCount); };
    const StageObserver::ResultReader readResult = [&] { return context.model.GetResult(level, readValues()); };
    int                               invalidInARow = 0;
    LogRow                            last;
    std::optional<bool>               isFlat;
    monitor.refuse = [&](const LogRow & row) { FailForLostSamples(m_Plan.options, m_Cache, cost, row); };
    monitor.report = [&](const LogRow & row) {
      last = row;
      invalidInARow = row.invalidTerm ? invalidInARow + 1 : 0;
      if (invalidInARow == 0)
      {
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
    if (invalidInARow > 0 && (invalidInARow == options.optimizer.iterations || !HasValidSamples(cost)))
    {
      monitor.refuse(last);
    }
    std::vector<float> values = readValues();
    if (!std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); }))
    {
      monitor.refuse({});
    }
    for (const OptionError & warning :
         isFlat ? ExplainIdleTerms(m_Cache, cost, last, *isFlat) : std::vector<OptionError>())
    {
      m_Observer.Warn(warning);
    }
    m_Observer.EndLevel(result, readResult);
    return values;
  }

  const StagePlan &   m_Plan;
  const Launcher &    m_Launcher;
  ImageCache &        m_Cache;
  StageObserver &     m_Observer;
  std::vector<double> m_EstimatedScales;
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
  MemoryNeed greatestNeed;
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
Registration::ExpectStage(const StageOptions & options)
{
  StagePlan plan(options, m_State->inputs);
  if (const MemoryNeed need = plan.FitToMemory(plan.MakeLauncher(m_State->job));
      need.bytes > m_State->greatestNeed.bytes)
  {
    m_State->greatestNeed = need;
  }
}

TransformResult
Registration::Run(const StageOptions & options, StageObserver * observer)
{
  auto & [inputs, job, cache, hasCheckedPixels, greatestNeed] = *m_State;
  StagePlan        plan(options, inputs);
  const Launcher   launcher = plan.MakeLauncher(job);
  const MemoryNeed need = plan.FitToMemory(launcher);
  (need.bytes > greatestNeed.bytes ? need : greatestNeed).Require(job);
  const MemoryReservation reservation(job, need.bytes);
  StageObserver           none;
  if (!hasCheckedPixels)
  {
    PrepareImages(inputs, cache, observer ? *observer : none);
    hasCheckedPixels = true;
  }
  plan.model->Initialize(cache);
  return StageRun(plan, launcher, cache, observer ? *observer : none).Run();
}
} // namespace itk::ocl::reg
