// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_cli_Progress_h
#define apps_cli_Progress_h

#include <string>

namespace itk
{
class ProcessObject;
}

namespace itk::ocl::apps
{
/** Shows "<label>: 42%" on stderr, if that is a terminal and the job has run for two seconds, and erases it at the end.
 * It follows the steps of its own thread. Only one may exist at a time. */
class ProgressLine
{
public:
  explicit ProgressLine(const std::string & label);
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &
  operator=(const ProgressLine &) = delete;
  ~ProgressLine();
};

/** The work done while this object lives is the next `share` of the step around it, or of the whole job. */
class ProgressStep
{
public:
  explicit ProgressStep(double share);
  ProgressStep(const ProgressStep &) = delete;
  ProgressStep &
  operator=(const ProgressStep &) = delete;
  ~ProgressStep();

private:
  double m_End;
  double m_OuterWidth;
};

/** Makes the filter's update one of `count` equal parts of the current step. */
void
ShowProgressOfPart(ProcessObject & filter, std::size_t position, std::size_t count);

/** Makes the filter's update the current step. */
inline void
ShowProgressOf(ProcessObject & filter)
{
  ShowProgressOfPart(filter, 0, 1);
}
} // namespace itk::ocl::apps

#endif
