// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclLabelOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "blocks/Scalars.h"
#include "detail/itkOclGatherOps.h"
#include "itkOclFormula.h"

namespace itk::ocl
{
namespace
{
/** So many images fit among a kernel's arguments on any device. */
constexpr std::int64_t MostVotersInAFormula = 16;

/** Reads each image once, and keeps the labels in registers. */
Formula
FormulaOfVote(ScalarType output, std::int64_t voters, const ScalarValue & undecided)
{
  std::string letters;
  for (std::int64_t voter = 0; voter < voters; ++voter)
  {
    letters.append(1, static_cast<char>('a' + voter)).append(",");
  }
  Formula formula("winner");
  formula.With({ "undecided", output, { undecided } }).After("const Input ballots[] = {" + letters + "};");
  return formula.After(R"(
    const int voters = sizeof(ballots) / sizeof(Input);
    Output    winner = undecided;
    int       mostVotes = 0;
    UNROLL for (int voter = 0; voter < voters; ++voter)
    {
      int votes = 0;
      UNROLL for (int other = voter; other < voters; ++other)
      {
        votes += ballots[voter] >= 0 && ballots[other] == ballots[voter] ? 1 : 0;
      }
      winner = votes > mostVotes ? Cast(ballots[voter]) : votes == mostVotes ? undecided : winner;
      mostVotes = max(mostVotes, votes);
    })");
}
} // namespace

Pass
Vote(const Layout & output, const std::vector<Source> & otherInputs, const ScalarValue & undecided)
{
  const auto voters = static_cast<std::int64_t>(otherInputs.size() + 1);
  if (voters <= MostVotersInAFormula)
  {
    return Pixelwise(output, FormulaOfVote(output.type, voters, undecided), otherInputs);
  }
  const std::size_t labelBytes = SizeOf(otherInputs.front().buffered.type);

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
