// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "blocks/FiniteCheck.h"

#include "KernelSources.h"
#include "blocks/Launching.h"

namespace itk::ocl
{
void
FiniteCheck::Inspect(const Schedule & schedule, const Volume & input)
{
  const Volume pixels{ schedule.GetInput(), input.buffer };
  if (!schedule.TruncatesResponse() || !IsFloating(pixels.type))
  {
    return;
  }
  if (!m_Flag.buffer)
  {
    const cl_int zero = 0;
    m_Flag = m_Job.SendParameters(&zero, ScalarType::Int32, 1);
  }
  constexpr std::int64_t run = 8;
  Kernel                 kernel(m_Job,
                ProgramSource({ kernels::Finite }),
                "FlagNonFinite",
                PixelDefines(m_Job, pixels, pixels, ScalarType::Float32).Set("RUN", run));
  kernel.SetArguments(FirstItem, pixels, m_Flag, cl_long{ pixels.ScalarCount() });
  LaunchItems(kernel, DivideUp(pixels.ScalarCount(), run), kernel.FitGroup(256), 16 * run);
}

void
FiniteCheck::Conclude() const
{
  cl_int found = 0;
  if (m_Flag.buffer)
  {
    m_Job.ReceiveParameters(m_Flag, &found);
  }
  if (found != 0)
  {
    m_Job.Refuse("the input has NaN or infinite pixels, which ITK's recursive filters spread along whole lines and the "
                 "device would not. Replace them with finite values.");
  }
}
} // namespace itk::ocl
