// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclRegistrar.h"

#include "elastix/components/Components.h"
#include "elastix/components/SeriesStages.h"
#include "elastix/components/Stages.h"
#include "elastix/files/ItkTransforms.h"
#include "elastix/run/DeviceKeys.h"
#include "elastix/run/InitialSteps.h"
#include "elastix/run/TransformMap.h"
#include "elastix/run/UsedInputs.h"
#include "elastix/run/WorkingSpace.h"
#include "mapping/Chain.h"

#include "detail/itkOclDeviceScope.h"
#include "detail/itkOclDirectionCosines.h"
#include "detail/itkOclFinalInterpolation.h"

namespace itk::ocl
{
using namespace elx;

namespace
{
/** Making a level's images and estimating its steps count as so many iterations. */
constexpr double WorkOfLevel = 100;

constexpr const char * PyramidKey = "WritePyramidImagesAfterEachResolution";

bool
ReadsEachIteration(const OclParameterMap & map, std::size_t level)
{
  const bool writesImages = map.GetBool("WriteResultImageAfterEachIteration", false, level);
  return map.GetBool("WriteTransformParametersEachIteration", false, level) || writesImages;
}

bool
RegistersSeries(const RegistrationRequest & request)
{
  const unsigned int            dimension = request.fixed.front().dimension;
  const OclAnyTransform * const initial =
    request.initialChain ? request.initialChain->GetAnyTransform() : request.initialTransform.GetPointer();
  return dimension == 4 ||
         (dimension == 3 && (Registrar::NamesSeries(request.maps) || (initial && FramesOf(*initial))));
}

std::size_t
CountDeformations(const TransformTree & tree)
{
  std::size_t count =
    tree.kind == TransformTree::Kind::Deformation || tree.kind == TransformTree::Kind::KernelSpline ? 1 : 0;
  for (const TransformTree & part : tree.parts)
  {
    count += CountDeformations(part);
  }
  return count;
}

/** The engine would find this out only when the stage starts. */
void
RequireFewDeformationsBefore(const OclParameterMap & stage, std::size_t count)
{
  if (count > Chain::MostDeformations)
  {
    throw stage.MakeError("Transform",
                          std::to_string(count) + " B-splines and displacement fields would precede this stage, and " +
                            "the limit is " + std::to_string(Chain::MostDeformations) +
                            "; join some into one field with `transformix-ocl -def all`");
  }
}

/** Calls the engine with a stage's options, and gives its errors the names of the keys. */
template <typename TCall>
void
WithStage(const ParameterReader &                       keys,
          const reg::Inputs &                           inputs,
          const std::vector<OclAnyTransform::Pointer> & initial,
          const TCall &                                 call)
{
  try
  {
    Stage stage = ReadStage(keys, inputs);
    for (const OclAnyTransform::Pointer & ofFrame : initial)
    {
      stage.options.initial.push_back(DescribeAnyTransform(*ofFrame));
    }
    call(stage);
  }
  catch (const reg::OptionError & error)
  {
    FailWithKeys(keys, error);
  }
}
} // namespace

/** Turns a stage's reports into the registrar's status and events. */
class Registrar::StageReporter final : public reg::StageObserver
{
public:
  StageReporter(Registrar & registrar, const Stage & stage, const Observer & observer)
    : m_Registrar(registrar)
    , m_Status(registrar.m_Status)
    , m_Parameters(registrar.m_Request.maps[m_Status.stage])
    , m_Stage(stage)
    , m_Observer(observer)
  {}

  StageReporter(const StageReporter &) = delete;
  StageReporter &
  operator=(const StageReporter &) = delete;

  ~StageReporter() override { m_Registrar.m_DescribeCurrent = {}; }

  bool
  StartLevel(int level) override
  {
    m_Status.level = level;
    m_Status.iteration = m_Reported = 0;
    m_LevelEnd =
      m_Status.progress + (WorkOfLevel + m_Stage.options.levels[level].optimizer.iterations) / m_Registrar.m_TotalWork;
    m_ReadsEachIteration = ReadsEachIteration(m_Parameters, level);
    this->Tell(Event::LevelStart);
    m_Status.progress += WorkOfLevel / m_Registrar.m_TotalWork;
    return m_ReadsEachIteration;
  }

  void
  NoteImages(const std::function<reg::LevelPixels(std::size_t, bool)> & read) override
  {
    if (!m_Parameters.GetBool(PyramidKey, false, m_Status.level))
    {
      return;
    }
    const std::vector<reg::TermOptions> & terms = m_Stage.options.levels[m_Status.level].terms;
    for (const auto & [kind, isFixed] :
         { std::pair("FixedImagePyramid", true), std::pair("MovingImagePyramid", false) })
    {
      for (std::size_t term = 0; term < std::clamp<std::size_t>(m_Parameters.Count(kind), 1, terms.size()); ++term)
      {
        if (terms[term].metric.reads != reg::Metric::Reads::ControlPoints)
        {
          auto [grid, pixels] = read(term, isFixed);
          if (const RegistrationRequest & request = m_Registrar.m_Request; m_Registrar.m_IsSeries)
          {
            SeriesGrid series = FindWorkingSeries(reg::ImageOfTerm(isFixed ? request.fixed : request.moving, term),
                                                  m_Registrar.m_UsesDirectionCosines);
            series.frame = grid;
            grid = series.Join();
          }
          m_Registrar.m_PyramidImages.push_back({ kind + std::to_string(term), grid, std::move(pixels) });
        }
      }
    }
  }

  void
  NoteIteration(const reg::Iteration & iteration, const ResultReader & read) override
  {
    m_Status.iteration = m_Reported++;
    m_Status.progress = std::min(m_Status.progress + 1 / m_Registrar.m_TotalWork, m_LevelEnd);
    m_Status.metricValue = iteration.value;
    m_Status.metricValues = iteration.termValues;
    m_Status.stepSize = iteration.stepSize;
    m_Status.time = iteration.time;
    m_Status.gradientMagnitude = iteration.gradientMagnitude;
    m_Status.gradientMagnitudes = iteration.termGradientMagnitudes;
    this->Tell(Event::Iteration, m_ReadsEachIteration ? &read : nullptr);
  }

  void
  Warn(const reg::OptionError & warning) override
  {
    WarnWithKeys({ m_Parameters, m_Registrar.m_Warnings }, warning);
  }

  void
  EndLevel(const reg::OptimizerResult & result, const ResultReader & read) override
  {
    m_Status.stopCondition = result.stopCondition;
    if (const std::optional<reg::Gains> & gains = result.gains)
    {
      m_Status.stopCondition += ", with SP_a " + reg::ToText(gains->a) + ", SP_alpha " + reg::ToText(gains->alpha) +
                                ", SigmoidMin " + reg::ToText(gains->sigmoidMin) + " and SigmoidScale " +
                                reg::ToText(gains->sigmoidScale);
    }
    m_Status.progress = m_LevelEnd;
    this->Tell(Event::LevelEnd, &read);
    m_Registrar.m_PyramidImages.clear();
  }

  void
  Tell(Event event, const ResultReader * read = nullptr) const
  {
    if (read)
    {
      m_Registrar.m_DescribeCurrent = [this, read] { return this->MakeMap((*read)()); };
    }
    if (m_Observer)
    {
      m_Observer(event);
    }
    m_Registrar.m_DescribeCurrent = {};
  }

  OclParameterMap
  MakeMap(const reg::TransformResult & result) const
  {
    return MakeTransformMap(m_Parameters, m_Registrar.m_Request.fixed.front(), result, m_Stage.transformEntries);
  }

private:
  Registrar &             m_Registrar;
  RegistrationStatus &    m_Status;
  const OclParameterMap & m_Parameters;
  const Stage &           m_Stage;
  const Observer &        m_Observer;
  unsigned int            m_Reported{};
  double                  m_LevelEnd{};
  bool                    m_ReadsEachIteration{};
};

Registrar::Registrar(RegistrationRequest request)
  : m_Request(std::move(request))
{
  RequireUsable(m_Request);
  m_UsesDirectionCosines = m_Request.maps.front().GetBool("UseDirectionCosines", true);
  m_IsSeries = RegistersSeries(m_Request);
  m_Steps = FindInitialSteps(m_Request, m_UsesDirectionCosines, m_IsSeries);

  // What a stage can do does not depend on where the stages before it end.
  const reg::Inputs inputs = ToWorkingSpace(m_Request, m_UsesDirectionCosines, m_IsSeries);
  const auto        initial = ComposeForEachFrame(m_Steps, m_Request.fixed.front(), m_UsesDirectionCosines);
  UsedInputs        usedInputs;
  std::size_t       deformations = initial.empty() ? 0 : CountDeformations(DescribeAnyTransform(*initial.front()));
  for (const OclParameterMap & map : m_Request.maps)
  {
    const std::vector<std::string> keyWarnings = CheckRegistrationKeys(map);
    m_Warnings.insert(m_Warnings.end(), keyWarnings.begin(), keyWarnings.end());
    for (const char * key : { "FixedImageDimension", "MovingImageDimension" })
    {
      if (const unsigned int dimension = m_Request.fixed.front().dimension; map.GetNumber(key, dimension) != dimension)
      {
        throw map.MakeError(key, "the images are " + std::to_string(dimension) + "D; correct or remove the key");
      }
    }
    if (map.GetBool("UseDirectionCosines", true) != m_UsesDirectionCosines)
    {
      throw map.MakeError("UseDirectionCosines", "the first stage has the other value; give all stages the same");
    }

    UsedValues usedValues;
    WithStage({ map, m_Warnings, &usedValues }, inputs, initial, [&](const Stage & stage) {
      reg::Registration::Check(stage.options, inputs);
      RequireFewDeformationsBefore(map, deformations);
      deformations += stage.isLinear ? 0 : 1;
      usedInputs.Add(stage.options, stage.hasLandmarks);
      for (std::size_t level = 0; level < stage.options.levels.size(); ++level)
      {
        m_TotalWork += WorkOfLevel + stage.options.levels[level].optimizer.iterations;
        ReadsEachIteration(map, level);
        map.GetBool(PyramidKey, false, level);
      }
    });
    static_cast<void>(FinalInterpolation(map));
    MakeTransformMap(map, m_Request.fixed.front(), { { 0 } });
    m_UnusedKeys.push_back(DescribeUnusedKeys(map, usedValues, m_Warnings));
  }
  WarnOfLaterDevices(m_Request.maps, m_Warnings);
  usedInputs.WarnOfTheRest(inputs, m_Warnings);
}

std::optional<unsigned int>
Registrar::FindDevice(const std::vector<OclParameterMap> & maps)
{
  return FindDeviceInKeys(maps);
}

bool
Registrar::NamesSeries(const std::vector<OclParameterMap> & maps)
{
  return std::any_of(maps.begin(), maps.end(), [](const OclParameterMap & map) {
    return IsSeriesMap(map) || NamesGroupwiseMetric(map) || NamesFrameInterpolator(map);
  });
}

std::set<std::string>
Registrar::ListRigidityImages(const std::vector<OclParameterMap> & maps)
{
  std::set<std::string>    names;
  std::vector<std::string> reportedLater;
  for (const OclParameterMap & map : maps)
  {
    names.merge(ListRigidityImageNames({ map, reportedLater }));
  }
  return names;
}

void
Registrar::Run(const Observer & observer)
{
  m_Status = {};
  m_TransformMaps.clear();
  m_PyramidImages.clear();
  m_Steps = FindInitialSteps(m_Request, m_UsesDirectionCosines, m_IsSeries);

  const DeviceScope scope(FindDevice(m_Request.maps));
  const reg::Inputs inputs = ToWorkingSpace(m_Request, m_UsesDirectionCosines, m_IsSeries);
  reg::Registration registration(inputs, "OclRegistrationMethod");
  for (unsigned int number = 0; number < m_Request.maps.size(); ++number)
  {
    const auto initial = ComposeForEachFrame(m_Steps, m_Request.fixed.front(), m_UsesDirectionCosines);
    for (std::size_t later = 0; number == 0 && later < m_Request.maps.size(); ++later)
    {
      WithStage({ m_Request.maps[later], m_Warnings }, inputs, initial, [&](const Stage & stage) {
        registration.ExpectStage(stage.options);
      });
    }

    m_Status = { number, 0, 0, m_Status.progress };
    m_Status.unusedKeys = m_UnusedKeys[number];
    WithStage({ m_Request.maps[number], m_Warnings }, inputs, initial, [&](Stage & stage) {
      stage.options.number = number;
      StageReporter reporter(*this, stage, observer);
      reporter.Tell(Event::StageStart);
      const OclParameterMap & map =
        m_TransformMaps.emplace_back(reporter.MakeMap(registration.Run(stage.options, &reporter)));

      std::vector<std::filesystem::path> noFiles;
      const OclFileReaders               noReaders;
      const StageContext                 context{ noReaders, m_UsesDirectionCosines, noFiles, m_Warnings };
      if (m_IsSeries)
      {
        m_Steps = { AppendSeriesStage(m_Steps.empty() ? nullptr : m_Steps.back().GetPointer(), map, context) };
      }
      else
      {
        AppendStep(m_Steps, *BuildStage(map, context), map);
      }
      reporter.Tell(Event::StageEnd);
    });
  }
}

std::optional<std::vector<OclParameterMap>>
Registrar::GetInitialMaps() const
{
  if (!m_Request.initialTransform)
  {
    return m_Request.initialChain ? m_Request.initialChain->GetMaps() : std::vector<OclParameterMap>();
  }
  const OclAnyTransform::Pointer initial =
    OclComposeTransforms(FindInitialSteps(m_Request, m_UsesDirectionCosines, m_IsSeries));
  if (initial->GetTransformCategory() != OclAnyTransform::TransformCategoryEnum::Linear)
  {
    return {};
  }
  OclParameterMap parameters = m_Request.maps.front();
  parameters.Set("Transform", { "AffineTransform" });
  return { { MakeTransformMap(parameters, m_Request.fixed.front(), DescribeAsAffine(*initial)) } };
}

OclParameterMap
Registrar::GetCurrentTransformMap() const
{
  if (!m_DescribeCurrent)
  {
    throw ExceptionObject(
      "OclImaging",
      0,
      "The device is ahead of this event. Set WriteTransformParametersEachIteration to get each iteration's transform.",
      "");
  }
  return m_DescribeCurrent();
}

OclAnyTransform::Pointer
Registrar::GetTransform() const
{
  if (m_UsesDirectionCosines)
  {
    return m_Steps.empty() ? nullptr : OclComposeTransforms(m_Steps);
  }
  const RegistrationImage &      fixed = m_Request.fixed.front();
  const OclAnyTransform::Pointer working =
    m_Steps.empty() ? CreateTransform(TypeName("TranslationTransform", fixed.dimension), {}, Numbers(fixed.dimension))
                    : OclComposeTransforms(m_Steps);
  return ToPhysicalTransform(*working, fixed.grid, m_Request.moving.front().grid);
}
} // namespace itk::ocl
