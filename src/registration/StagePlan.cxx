// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/StagePlan.h"

#include "runtime/Device.h"
#include "runtime/Errors.h"

#include <algorithm>

namespace itk::ocl::reg
{
namespace
{
/** For tables, and for what the pool adds by rounding sizes up. */
constexpr std::uint64_t SmallBufferBytes = 256 * 1024;
} // namespace

StagePlan::StagePlan(const Options & options, const Inputs & stageInputs)
  : parameters(options)
  , inputs(stageInputs)
  , initial(inputs, AddsToInitial(options))
  , model(ReadTransformModel(options, inputs))
  , hasRelativeWeights(options.Flag("UseRelativeWeights", false))
  , seed(static_cast<cl_uint>(options.Number("RandomSeed", 121212, 0, UINT32_MAX)))
{
  const std::size_t metrics = std::max<std::size_t>(options.Count("Metric"), 1);
  const std::size_t pairs =
    std::max({ inputs.fixed.size(), inputs.moving.size(), inputs.fixedMasks.size(), inputs.movingMasks.size() });
  if (pairs > metrics)
  {
    options.Fail("Metric", "there are images or masks for " + std::to_string(pairs) + " metrics; name one for each");
  }
  for (int level = 0; level < ReadLevelCount(options); ++level)
  {
    const Options here = options.At(level);
    levels.push_back({ {},
                       ReadOptimizer(here, inputs, model->GetShape(level)),
                       here.For("Optimizer", 0).Integer("MaximumNumberOfSamplingAttempts", 0, 0) });
    for (std::size_t metric = 0; metric < metrics; ++metric)
    {
      levels.back().terms.emplace_back(here, metric, inputs);
    }
  }
}

Launcher
StagePlan::MakeLauncher(Job & job) const
{
  std::int64_t mostScalars = initial.CountScalars();
  for (const auto * images : { &inputs.fixed, &inputs.moving, &inputs.fixedMasks, &inputs.movingMasks })
  {
    for (const InputImage & image : *images)
    {
      mostScalars = std::max(mostScalars, image.grid.region.PixelCount());
    }
  }
  return { job, inputs.GetDimension(), mostScalars };
}

std::uint64_t
StagePlan::RequireMemory(const Launcher & launcher) const
{
  const Job &   job = launcher.GetJob();
  std::uint64_t most = 0;
  for (std::size_t level = 0; level < levels.size(); ++level)
  {
    const auto & [terms, optimizer, attempts] = levels[level];
    const std::int64_t values = model->GetShape(static_cast<int>(level)).valueCount;
    std::uint64_t      bytes = SmallBufferBytes + sizeof(cl_float) * initial.CountScalars() + optimizer.otherBytes +
                          Cost::CountBytes(launcher, terms, values, optimizer.vectors);
    std::vector<LevelRecipe> counted;
    for (const TermPlan & term : terms)
    {
      for (const LevelRecipe * recipe : { &term.fixed, &term.moving })
      {
        if (std::find(counted.begin(), counted.end(), *recipe) == counted.end())
        {
          // A mask takes a byte for each pixel, and five for each cell.
          const Layout layout = counted.emplace_back(*recipe).GetLayout();
          const Extent size = layout.region.size;
          job.RequireAllocatable(layout);
          bytes += layout.Bytes();
          bytes += recipe->mask ? recipe->mask->grid.region.PixelCount() +
                                    5 * DivideUp(size[0], 4) * DivideUp(size[1], 4) * DivideUp(size[2], 4)
                                : 0;
        }
      }
    }
    most = std::max(most, bytes + bytes / 64);
  }

  if (const std::uint64_t budget = job.GetDevice().pool.GetBudget(); most > budget)
  {
    job.RefuseForMemory("the registration needs " + FormatBytes(most) + " of device memory, but the budget is " +
                        FormatBytes(budget) +
                        ". Raise ITK_OCL_MEMORY_LIMIT, or use a pyramid that shrinks the images, with factors above 1 "
                        "at its last level.");
  }
  return most;
}
} // namespace itk::ocl::reg
