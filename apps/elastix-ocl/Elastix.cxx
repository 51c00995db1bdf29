// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Elastix.h"

#include "IterationTable.h"
#include "StageFiles.h"

#include "cli/Progress.h"
#include "io/FolderLock.h"
#include "io/Messages.h"
#include "io/ReadImage.h"
#include "io/TransformFiles.h"

#include "detail/itkOclDeviceScope.h"
#include "itkOclJob.h"

#include <fmt/core.h>

#include <deque>
#include <future>
#include <utility>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
using Clock = std::chrono::steady_clock;

double
SecondsSince(Clock::time_point start)
{
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/** Turns the registrar's events into log lines, files and progress. */
class RegistrationRun
{
public:
  RegistrationRun(const PairFiles & pair, ResultFolder & folder, Log & log)
    : m_Pair(pair)
    , m_Log(log)
    , m_Registrar(MakeRequest(pair, folder))
  {
    this->PassOnWarnings();
    const std::vector<OclParameterMap> initial = m_Registrar.GetInitialMaps().value();
    pair.RequireChainWithinLimit(initial.size(), "the initial transform");
    std::string before = initial.empty() ? "" : initial.back().GetFile().filename();
    for (std::size_t stage = 0; stage < pair.Maps.size(); ++stage)
    {
      m_Stages.emplace_back(pair, folder, stage, std::exchange(before, NameTransformFile(pair, stage)));
    }
  }

  void
  Run()
  try
  {
    m_Registrar.Run([this](Registrar::Event event) { this->Handle(event); });
    this->PassOnWarnings();
  }
  catch (const ExceptionObject & error)
  {
    // Nearly every sample of a volume misses one slice, and the advice to align the two would mislead.
    if (!m_Pair.IsSeries && m_Pair.Dimension == 3 && m_Pair.Moving.front().GetGrid()[2].Size == 1 &&
        !IsMemoryError(error))
    {
      RequireWholeSeries(m_Pair.ResultSources.Pixels);
    }
    throw;
  }

  void
  WriteExtras(const ExtraFiles & extras) const
  {
    extras.Write(MakeChain(m_Registrar), m_Curves);
  }

private:
  /** The registration starts from the folder's own copy of -t0, so that the two cannot differ. */
  static RegistrationRequest
  MakeRequest(const PairFiles & pair, ResultFolder & folder)
  {
    RegistrationRequest request = pair.MakeRequest();
    if (pair.Initial)
    {
      request.initialChain = pair.Initial->Store(folder, request);
    }
    return request;
  }

  void
  PassOnWarnings()
  {
    for (; m_Warned < m_Registrar.GetWarnings().size(); ++m_Warned)
    {
      m_Log.Warn(m_Registrar.GetWarnings()[m_Warned]);
    }
  }

  void
  Handle(Registrar::Event event)
  {
    this->PassOnWarnings();
    const RegistrationStatus & status = m_Registrar.GetStatus();
    StageFiles &               files = m_Stages[status.stage];
    static_cast<void>(ProgressStep(status.progress - std::exchange(m_Progress, status.progress)));
    switch (event)
    {
      case Registrar::Event::StageStart:
        m_StageStart = Clock::now();
        m_Log.Inform("Running elastix with parameter file " + std::to_string(status.stage) + ": " +
                     m_Pair.MapNames[status.stage] + ", on " + OclRuntime::GetDevice().Name);
        break;
      case Registrar::Event::LevelStart:
        m_LevelStart = Clock::now();
        m_Iterations.clear();
        m_Log.Inform("Resolution: " + std::to_string(status.level));
        break;
      case Registrar::Event::Iteration:
        m_Iterations.push_back(status);
        files.AddIteration(m_Registrar);
        break;
      case Registrar::Event::LevelEnd:
        this->EndLevel(status, files);
        break;
      case Registrar::Event::StageEnd:
        m_Log.Inform(fmt::format("Final metric value  = {:.6f}", status.metricValue));
        files.Finish(m_Registrar);
        m_Log.Inform(
          fmt::format("Time used for running elastix with this parameter file: {:.3f}s.", SecondsSince(m_StageStart)));
        break;
    }
  }

  void
  EndLevel(const RegistrationStatus & status, StageFiles & files)
  {
    const double      seconds = SecondsSince(m_LevelStart);
    const std::string table = FormatIterations(m_Pair.Maps[status.stage], m_Iterations, seconds);
    m_Log.Keep(table);
    m_Log.Inform(
      fmt::format("Time spent in resolution {} (ITK initialization and iterating): {:.3f} s.\nStopping condition: {}.",
                  status.level,
                  seconds,
                  status.stopCondition));
    files.AddLevel(m_Registrar, table);

    std::vector<double> & curve = m_Curves.emplace_back();
    for (const RegistrationStatus & iteration : m_Iterations)
    {
      curve.push_back(iteration.metricValue);
    }
  }

  const PairFiles &               m_Pair;
  Log &                           m_Log;
  Registrar                       m_Registrar;
  std::deque<StageFiles>          m_Stages;
  std::vector<RegistrationStatus> m_Iterations;
  MetricCurves                    m_Curves;
  std::size_t                     m_Warned{};
  double                          m_Progress{};
  Clock::time_point               m_StageStart;
  Clock::time_point               m_LevelStart;
};
} // namespace

PathList
RegisterPair(const PairFiles & pair, const Flags & flags, const OtherInputs & otherInputs, Log & log)
{
  const std::filesystem::path path = flags.Get("-out");
  ResultFolder                folder(path, pair.Inputs, otherInputs);
  folder.ReplaceEarlierRun(pair.Maps);
  RegistrationRun          run(pair, folder, log);
  const std::vector<Extra> extras = ListExtras(flags, pair);
  const ExtraFiles         extraFiles(extras, pair, folder);

  log.StartFile(path / "elastix.log");
  const DeviceScope scope(Registrar::FindDevice(pair.Maps));
  NameInMemoryError("cannot register " + Quote(flags.Get("-m")) + " to " + Quote(flags.Get("-f")), [&] { run.Run(); });
  if (!extras.empty())
  {
    run.WriteExtras(extraFiles);
  }
  // A pair of a batch has its record instead.
  if (!flags.Has("-batch"))
  {
    folder.ListUnusualFiles();
  }
  PathList names = folder.Commit();
  log.Inform(fmt::format("Total time elapsed: {:.3f}s.", SecondsSince(pair.ReadStart)));
  return names;
}

PathList
AddExtras(const std::vector<Extra> & extras,
          const PairFiles &          pair,
          const Flags &              flags,
          const OtherInputs &        otherInputs)
{
  const std::filesystem::path path = flags.Get("-out");
  MetricCurves                curves;
  for (std::size_t stage = 0; stage < pair.Maps.size(); ++stage)
  {
    for (unsigned int level = 0; level < pair.Maps[stage].GetNumber("NumberOfResolutions", 3); ++level)
    {
      curves.push_back(ReadMetricColumn(path / NameIterationFile(stage, level)));
    }
  }
  ResultFolder      folder(path, pair.Inputs, otherInputs);
  const DeviceScope scope(Registrar::FindDevice(pair.Maps));
  ExtraFiles(extras, pair, folder).Write(ReadChain(path / NameTransformFile(pair, pair.Maps.size() - 1)), curves);
  return folder.Commit();
}

void
RunElastix(const Flags & flags, Log & log)
{
  const FolderLock     lock(flags.Get("-out"));
  const ProgressLine   progress("elastix-ocl");
  const ParameterFiles parameters(flags);
  RegisterTransformTypes();

  // Starting the device takes longer than all the reading. If it fails, it fails again after the files' own faults.
  std::future<void> started;
  const PairFiles   pair(parameters, flags, [&] {
    started = std::async(std::launch::async, [&parameters] {
      const DeviceScope scope(Registrar::FindDevice(parameters.Maps));
      const Job         job("elastix-ocl");
    });
  });
  RegisterPair(pair, flags, {}, log);
}
} // namespace itk::ocl::apps
