// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "cli/Progress.h"

#include "itkProcessObject.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <iostream>

namespace itk::ocl::apps
{
namespace
{
struct ProgressState
{
  bool                                  IsOnTerminal{};
  std::string                           Label;
  std::chrono::steady_clock::time_point QuietUntil;
  int                                   ShownPercent{ -1 };
  double                                Done{};         ///< The share of the job that finished steps make up.
  double                                StepWidth{ 1 }; ///< The innermost step's share of the job.
};

thread_local ProgressState progressState;

std::string
ProgressText()
{
  return progressState.Label + ": " + std::to_string(progressState.ShownPercent) + '%';
}

void
DrawProgress(double fraction)
{
  const int percent = std::min(static_cast<int>(100 * fraction), 99);
  if (progressState.IsOnTerminal && percent > progressState.ShownPercent &&
      std::chrono::steady_clock::now() >= progressState.QuietUntil)
  {
    progressState.ShownPercent = percent;
    // The cursor goes back to the start, so that a warning overwrites the text.
    std::cerr << ProgressText() + '\r';
  }
}
} // namespace

ProgressLine::ProgressLine(const std::string & label)
{
  progressState = { isatty(STDERR_FILENO) != 0, label, std::chrono::steady_clock::now() + std::chrono::seconds(2) };
}

ProgressLine::~ProgressLine()
{
  if (progressState.ShownPercent >= 0)
  {
    std::cerr << std::string(ProgressText().size(), ' ') + '\r';
  }
  progressState = {};
}

ProgressStep::ProgressStep(double share)
  : m_End(progressState.Done + share * progressState.StepWidth)
  , m_OuterWidth(progressState.StepWidth)
{
  progressState.StepWidth *= share;
  DrawProgress(progressState.Done);
}

ProgressStep::~ProgressStep()
{
  progressState.Done = m_End;
  progressState.StepWidth = m_OuterWidth;
  DrawProgress(m_End);
}

void
ShowProgressOfPart(ProcessObject & filter, std::size_t position, std::size_t count)
{
  // An observer makes the filter wait for the device after each block.
  if (progressState.IsOnTerminal)
  {
    filter.AddObserver(ProgressEvent(), [&filter, position, count](const EventObject &) {
      const double fraction = (static_cast<double>(position) + filter.GetProgress()) / static_cast<double>(count);
      DrawProgress(progressState.Done + fraction * progressState.StepWidth);
    });
  }
}
} // namespace itk::ocl::apps
