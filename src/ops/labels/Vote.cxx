// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclLabelOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "blocks/Scalars.h"
#include "detail/itkOclGatherOps.h"

namespace itk::ocl
{
Pass
Vote(const Layout & output, const std::vector<Source> & otherInputs, const ScalarValue & undecided)
{
  const auto        voters = static_cast<std::int64_t>(otherInputs.size() + 1);
  const std::size_t labelBytes = otherInputs.empty() ? sizeof(cl_long) : SizeOf(otherInputs.front().buffered.type);

  Pass pass{ output, {} };
  for (const Source & other : otherInputs)
  {
    pass.otherInputs.push_back({ other });
  }
  pass.scratchBytes = [=](const Job &, const Region & block) { return voters * block.PixelCount() * labelBytes; };
  pass.runOnAll = [=](Job & job, const Volumes & inputs, const Volumes & outputs) {
    // They are joined in one buffer, because a kernel can have only so many arguments.
    const Volume & to = outputs.front();
    const cl_long  count = to.ScalarCount();
    const Volume   ballots = job.Allocate({ inputs.front().type, 1, 2, { {}, { count, voters, 1, 1 } } });
    for (std::int64_t voter = 0; voter < voters; ++voter)
    {
      Gather(job, inputs[voter], { inputs[voter], ballots.buffer }, {}, voter * count);
    }

    Kernel kernel(job, ProgramSource({ kernels::Vote }), "Vote", PixelDefines(job, ballots, to, ScalarType::Float32));
    kernel.SetArguments(FirstItem, ballots, to, count, static_cast<cl_int>(voters));
    AddScalar(kernel, to.type, undecided);
    LaunchItems(kernel, count, kernel.FitGroup(256), 32 + 2 * voters * voters);
  };
  return pass;
}
} // namespace itk::ocl
