// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Elastix.h"

#include "IterationTable.h"
#include "Report.h"
#include "StageFiles.h"

#include "cli/Progress.h"
#include "io/Messages.h"
#include "io/TransformFiles.h"
#include "io/WriteImage.h"

#include "detail/itkOclDeviceScope.h"
#include "itkOclJob.h"

#include <fmt/core.h>

#include <deque>
#include <future>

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
  RegistrationRun(const Flags & flags, const PairFiles & pair, Log & log)
    : m_Pair(pair)
    , m_Log(log)
    , m_Registrar(pair.MakeRequest())
  {
    this->PassOnWarnings();
    for (std::size_t stage = 0; stage < pair.Maps.size(); ++stage)
    {
      m_Stages.emplace_back(pair, flags.Get("-out"), stage, log);
    }
  }

  PathList
  Run()
  {
    m_Registrar.Run([this](Registrar::Event event) { this->Handle(event); });
    return m_Results;
  }

  AnyImage
  DrawReport() const
  {
    return apps::DrawReport(m_Pair.Fixed.front(), m_Pair.Moving.front(), *m_Registrar.GetTransform(), m_Curves);
  }

private:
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
        for (const std::filesystem::path & name : files.Finish(m_Registrar))
        {
          m_Results.push_back(name);
        }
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

  const PairFiles &                m_Pair;
  Log &                            m_Log;
  Registrar                        m_Registrar;
  std::deque<StageFiles>           m_Stages;
  PathList                         m_Results;
  std::vector<RegistrationStatus>  m_Iterations;
  std::vector<std::vector<double>> m_Curves;
  std::size_t                      m_Warned{};
  double                           m_Progress{};
  Clock::time_point                m_StageStart;
  Clock::time_point                m_LevelStart;
};
} // namespace

PathList
RegisterPair(const ParameterFiles &        parameters,
             const Flags &                 flags,
             Log &                         log,
             const std::function<void()> & afterChecks)
{
  const auto      start = Clock::now();
  const PairFiles pair(parameters, flags, log);
  RegistrationRun run(flags, pair, log);

  const std::filesystem::path report = std::filesystem::path(flags.Get("-out")) / flags.Get("-report");
  if (flags.Has("-report"))
  {
    OutputFolder(flags.Get("-out")).RequireReplaceable(report.filename(), pair.Inputs);
  }
  afterChecks();
  log.StartFile(std::filesystem::path(flags.Get("-out")) / "elastix.log");
  const DeviceScope scope(Registrar::FindDevice(pair.Maps));
  PathList          results = run.Run();
  if (flags.Has("-report"))
  {
    WriteImage(run.DrawReport(), report, pair.Inputs);
    results.push_back(report.filename());
  }
  log.Inform(fmt::format("Total time elapsed: {:.3f}s.", SecondsSince(start)));
  return results;
}

void
RunElastix(const Flags & flags, Log & log)
{
  const ProgressLine   progress("elastix-ocl");
  const ParameterFiles parameters(flags);

  // Starting the device takes longer than all the reading. If it fails, it fails again after the files' own faults.
  const std::future<void> started = std::async(std::launch::async, [&parameters] {
    const DeviceScope scope(Registrar::FindDevice(parameters.Maps));
    const Job         job("elastix-ocl");
  });
  RegisterTransformTypes();
  RegisterPair(parameters, flags, log, [] {});
}
} // namespace itk::ocl::apps
