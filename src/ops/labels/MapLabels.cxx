// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclLabelOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "blocks/Scalars.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
using LabelList = std::shared_ptr<const std::vector<ScalarValue>>;

/** The table may be larger than the budget, so a block takes it in parts. */
std::int64_t
LengthOfPart(const Region & block, std::size_t tableLength)
{
  return std::min(static_cast<std::int64_t>(tableLength),
                  std::clamp<std::int64_t>(block.PixelCount() / 4, 256, 1 << 24));
}

void
MapBlock(Job &             job,
         const Volume &    input,
         const Volume &    output,
         const LabelList & oldLabels,
         const LabelList & newLabels)
{
  constexpr std::int64_t run = 4;
  const auto             length = static_cast<std::int64_t>(oldLabels->size());
  const std::int64_t     part = LengthOfPart(output.region, oldLabels->size());
  for (std::int64_t first = 0; first < length; first += part)
  {
    const std::int64_t count = std::min(part, length - first);
    Kernel             kernel(job,
                  ProgramSource({ kernels::MapLabels }),
                  "MapLabels",
                  PixelDefines(job, input, output, ScalarType::Float32).Set("RUN", run));
    kernel.SetArguments(FirstItem, input, output, cl_long{ output.ScalarCount() });
    kernel.AddArguments(SendScalars(job, input.type, oldLabels->data() + first, count),
                        SendScalars(job, output.type, newLabels->data() + first, count),
                        static_cast<cl_int>(count),
                        cl_int{ first == 0 });
    LaunchItems(kernel, DivideUp(output.ScalarCount(), run), kernel.FitGroup(256), 128 * run);
  }
}
} // namespace

Pass
MapLabels(const Layout & output, std::vector<ScalarValue> oldLabels, std::vector<ScalarValue> newLabels)
{
  if (oldLabels.empty())
  {
    oldLabels = newLabels = { 0.0 };
  }
  const LabelList from = std::make_shared<std::vector<ScalarValue>>(std::move(oldLabels));
  const LabelList to = std::make_shared<std::vector<ScalarValue>>(std::move(newLabels));

  Pass pass{ output, [from, to](Job & job, const Volume & input, const Volume & block) {
              MapBlock(job, input, block, from, to);
            } };
  pass.scratchBytes = [length = from->size()](const Job &, const Region & block) {
    return LengthOfPart(block, length) * 2 * sizeof(cl_long);
  };
  return pass;
}
} // namespace itk::ocl
