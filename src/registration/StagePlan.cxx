// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/StagePlan.h"

#include "registration/Cost.h"
#include "registration/OptionError.h"
#include "runtime/Device.h"
#include "runtime/Errors.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
/** For tables, and for what the pool adds by rounding sizes up. */
constexpr std::uint64_t SmallBufferBytes = 256 * 1024;

void
RequireUsableOnFrames(const TermOptions & term, int frames)
{
  if (frames == 1 ? term.metric.compareFrames != nullptr : !term.metric.TakesSamples())
  {
    throw OptionError(frames == 1
                        ? "a groupwise metric needs a series; give a 3D or 4D image whose last axis is time"
                        : "corresponding points and the rigidity penalty do not work on a series; leave them out",
                      { Option::Terms });
  }
  if (frames > term.metric.mostFrames)
  {
    throw OptionError("this metric takes at most " + std::to_string(term.metric.mostFrames) +
                        " frames, and the series has " + std::to_string(frames) +
                        "; use the variance over time, or split the series",
                      { Option::Terms });
  }
}

void
RequireUsable(const TermOptions & term, const Inputs & inputs, const TransformModel::Shape & shape)
{
  if (term.metric.reads == Metric::Reads::ControlPoints && shape.order != 3)
  {
    throw OptionError("the rigidity penalty needs a cubic B-spline; choose that transform, or leave the penalty out",
                      { Option::Terms });
  }
  if (!term.metric.source)
  {
    throw OptionError("a term has no metric; give it one", { Option::Terms });
  }
  if (term.metric.readsSlopes && !shape.hasSlopes)
  {
    throw OptionError("the bending energy and the tissue volume do not work with a spline through landmarks; leave "
                      "them out, or choose a B-spline",
                      { Option::Terms });
  }
  RequireUsableOnFrames(term, inputs.CountFrames());
  if (term.metric.reads == Metric::Reads::Points &&
      (inputs.fixedPoints.empty() || inputs.fixedPoints.size() != inputs.movingPoints.size()))
  {
    throw OptionError("corresponding points need as many fixed points as moving points, but there are " +
                        std::to_string(inputs.fixedPoints.size()) + " and " +
                        std::to_string(inputs.movingPoints.size()),
                      { Option::CorrespondingPoints });
  }
  constexpr double lowest = std::numeric_limits<float>::lowest();
  RequireInRange("a term's weight", term.weight, lowest);
  RequireInRange("the least share of valid samples", term.leastValidShare, 0, 1);
  RequireInRange("the number of samples", term.sampler.count, 1);
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    RequireInRange("a lattice's step", static_cast<double>(term.sampler.steps[axis]), 1);
    RequireInRange("a scale of the gradient", term.gradientScales[axis], lowest);
    RequireInRange("a side of the sample region", term.sampler.regionSize.value_or(Coordinates{})[axis], 0);
  }
}

LevelImagePlan
PlanRigidityImage(const RegistrationImage & image, double dilation, const Grid & controlPoints, bool isFixed)
{
  const PyramidLevel whole({ PyramidOptions::Kind::Shrinking }, 0, 1, image);
  LevelImagePlan     plan{ isFixed, &image, whole };
  const Coordinates  spacing = LengthsOfColumns(controlPoints.indexToPoint);
  for (unsigned int axis = 0; axis < image.dimension; ++axis)
  {
    // The spacing has been through a matrix, and a whole number must stay one.
    const double radius = dilation * spacing[axis] * (1 + 1e-12);
    plan.dilation[axis] =
      static_cast<std::int64_t>(std::min(radius, static_cast<double>(image.grid.region.size[axis] - 1)));
  }
  return plan;
}

LevelImagePlan
PlanImage(const StagePlan & plan, std::size_t level, std::size_t number, bool isFixed)
{
  const TermOptions &    term = plan.options.levels[level].terms[number];
  const RigidityImages & rigidity = term.metric.rigidityImages;
  const auto             controlPoints = plan.model->GetShape(static_cast<int>(level)).controlPoints;
  if (const auto chosen = isFixed ? rigidity.fixed : rigidity.moving; chosen && controlPoints)
  {
    return PlanRigidityImage(plan.inputs.rigidities.at(*chosen), rigidity.dilation, *controlPoints, isFixed);
  }

  const ImageOptions &            options = isFixed ? term.fixed : term.moving;
  const auto &                    images = isFixed ? plan.inputs.fixed : plan.inputs.moving;
  const RegistrationImage * const image = &ImageOfTerm(images, number);
  const RegistrationImage * const mask =
    MaskOfTerm(images, isFixed ? plan.inputs.fixedMasks : plan.inputs.movingMasks, number);
  RequireInRange("the order of an interpolation", options.splineOrder, 0, HighestSplineOrder);

  const PyramidLevel pyramid(options.pyramid, level, plan.options.levels.size(), *image);
  Extent             erosion{};
  for (unsigned int axis = 0; axis < image->dimension && mask && options.erodesMask; ++axis)
  {
    // Far enough that the smoothing, and for the moving image its gradient, reads nothing outside the mask.
    erosion[axis] = (isFixed ? 1 : 2) * pyramid.factors[axis] + 1;
  }
  return { isFixed,
           image,
           pyramid,
           options.truncates,
           options.splineOrder,
           mask,
           erosion,
           {},
           isFixed && term.metric.compareFrames };
}

struct LevelMemory
{
  std::uint64_t
  GetTotal() const
  {
    return (images + others) + (images + others) / 64;
  }

  std::uint64_t images{};
  std::uint64_t others{};
  Layout        largestImage{};
};

LevelMemory
CountMemory(const StagePlan & plan, const Launcher & launcher, std::size_t level, const std::vector<TermPlan> & terms)
{
  const Optimizer &           optimizer = plan.options.levels[level].optimizer;
  const TransformModel::Shape shape = plan.model->GetShape(static_cast<int>(level));
  LevelMemory                 memory;
  memory.others =
    SmallBufferBytes + sizeof(cl_float) * (plan.initial.CountScalars() + shape.constantCount) +
    (optimizer.countOtherBytes
       ? optimizer.countOtherBytes(shape.parameterCount, plan.inputs.fixed.front().grid.region.PixelCount())
       : 0) +
    Cost::CountBytes(launcher, terms, plan.options, shape, optimizer.vectors);

  std::vector<LevelImagePlan> counted;
  for (const TermPlan & term : terms)
  {
    for (const LevelImagePlan * image : { &term.fixed, &term.moving })
    {
      if (std::find(counted.begin(), counted.end(), *image) != counted.end())
      {
        continue;
      }
      const Layout layout = counted.emplace_back(*image).GetLayout();
      if (!image->staysOnHost)
      {
        memory.images += layout.Bytes();
        memory.largestImage = layout.Bytes() > memory.largestImage.Bytes() ? layout : memory.largestImage;
      }
      if (image->mask)
      {
        const Extent       size = layout.region.size;
        const std::int64_t cells =
          DivideUp(size[0], CellSide) * DivideUp(size[1], CellSide) * DivideUp(size[2], CellSide);
        memory.images +=
          image->mask->grid.region.PixelCount() / (DeviceMask::IsPacked(launcher.GetJob(), *image->mask) ? 8 : 1);
        // A mark and a number for each cell.
        memory.images += image->isFixed ? 5 * cells : 0;
      }
    }
  }
  return memory;
}

std::vector<TermPlan>
WithImagesOnHost(std::vector<TermPlan> terms)
{
  for (TermPlan & term : terms)
  {
    const Metric & metric = term.options.metric;
    term.fixed.staysOnHost = term.moving.staysOnHost = term.CountFrames() == 1 && !metric.readsWholeImages &&
                                                       !metric.rigidityImages.fixed && !metric.rigidityImages.moving;
  }
  return terms;
}
} // namespace

StagePlan::StagePlan(const StageOptions & stageOptions, const Inputs & stageInputs)
  : options(stageOptions)
  , inputs(stageInputs)
  , initial(inputs, options)
{
  RequireInRange("the number of levels", static_cast<double>(options.levels.size()), 1, MostLevels);
  if (!options.transform)
  {
    throw OptionError("a stage has no transform; give it one", {});
  }
  TransformContext context{ inputs, options.levels.size(), !options.initial.empty(), {} };
  for (std::size_t frame = 0; frame < options.initial.size() && !options.addsToInitial; ++frame)
  {
    context.before.push_back(&options.initial[frame]);
  }
  model = options.transform(context);
  if (model->GetShape(0).time.has_value() != (inputs.CountFrames() > 1))
  {
    throw OptionError(inputs.CountFrames() > 1
                        ? "these images are series, whose last axis is time, and this transform would move all frames "
                          "alike; choose a stack transform, which has one transform for each frame, or a B-spline"
                        : "this transform needs a series; give a 3D or 4D image whose last axis is time",
                      { Option::Transform });
  }
  const std::size_t pairs =
    std::max({ inputs.fixed.size(), inputs.moving.size(), inputs.fixedMasks.size(), inputs.movingMasks.size() });
  for (const LevelOptions & level : options.levels)
  {
    if (!level.optimizer.run)
    {
      throw OptionError("a level has no optimizer; give it one", {});
    }
    RequireInRange("the number of iterations", level.optimizer.iterations, 0);
    RequireInRange("the number of terms", static_cast<double>(level.terms.size()), 0, MostTerms);
    if (pairs > level.terms.size())
    {
      throw OptionError("there are images or masks for " + std::to_string(pairs) + " metrics; give one for each",
                        { Option::Terms });
    }
    const TransformModel::Shape shape = model->GetShape(static_cast<int>(terms.size()));
    if (level.optimizer.checkParameterCount)
    {
      level.optimizer.checkParameterCount(shape.parameterCount);
    }
    std::vector<TermPlan> planned;
    for (const TermOptions & term : level.terms)
    {
      RequireUsable(term, inputs, shape);
      planned.push_back({ term,
                          PlanImage(*this, terms.size(), planned.size(), true),
                          PlanImage(*this, terms.size(), planned.size(), false) });
    }
    terms.push_back(std::move(planned));
  }
}

Launcher
StagePlan::MakeLauncher(Job & job) const
{
  std::int64_t mostScalars = initial.CountScalars();
  for (const auto * images :
       { &inputs.fixed, &inputs.moving, &inputs.fixedMasks, &inputs.movingMasks, &inputs.rigidities })
  {
    for (const RegistrationImage & image : *images)
    {
      mostScalars = std::max(mostScalars, image.grid.region.PixelCount());
    }
  }
  return { job, inputs.GetDimension(), mostScalars };
}

MemoryNeed
StagePlan::FitToMemory(const Launcher & launcher)
{
  const Job &         job = launcher.GetJob();
  const std::uint64_t budget = job.GetDevice().pool.GetBudget();
  MemoryNeed          most;
  for (std::size_t level = 0; level < terms.size(); ++level)
  {
    LevelMemory memory = CountMemory(*this, launcher, level, terms[level]);
    const bool  isTooLong = memory.largestImage.Bytes() > job.GetDeviceInfo().LargestAllocationBytes;
    // A lane refuses, because its caller can then give the work the whole device, which is much faster.
    if (isTooLong || (memory.GetTotal() > budget && job.GetDevice().laneCount == 1))
    {
      std::vector<TermPlan> onHost = WithImagesOnHost(terms[level]);
      if (const LevelMemory less = CountMemory(*this, launcher, level, onHost);
          isTooLong || less.GetTotal() < memory.GetTotal())
      {
        memory = less;
        terms[level] = std::move(onHost);
      }
    }
    job.RequireAllocatable(memory.largestImage);

    if (memory.GetTotal() > most.bytes)
    {
      most.bytes = memory.GetTotal();
      const TransformModel::Shape shape = model->GetShape(static_cast<int>(level));
      const bool hasManyParameters = shape.nodeCounts != Extent{} && memory.others > 4 * SmallBufferBytes;
      most.cure = memory.images >= memory.others
                    ? ", or use a pyramid that shrinks the images, with factors above 1 at its last level."
                  : hasManyParameters
                    ? ", or space the control points more widely: most of it is for the transform's " +
                        std::to_string(shape.parameterCount) + " parameters."
                    : ".";
    }
  }
  return most;
}

void
MemoryNeed::Require(const Job & job) const
{
  if (const std::uint64_t budget = job.GetDevice().pool.GetBudget(); bytes > budget)
  {
    job.RefuseForMemory("the registration needs " + FormatBytes(bytes) + " of device memory, but the budget is " +
                        FormatBytes(budget) + ". Raise ITK_OCL_MEMORY_LIMIT" + cure);
  }
}
} // namespace itk::ocl::reg
