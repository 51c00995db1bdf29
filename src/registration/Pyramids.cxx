// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Pyramids.h"

#include "detail/itkOclPyramidOps.h"
#include "registration/OptionError.h"

#include <algorithm>

namespace itk::ocl::reg
{
namespace
{
/** That of ITK's pyramids. */
constexpr double KernelError = 0.1;

/** For a pyramid that shrinks, a factor is at least 1 and no more than that of the level before. */
std::vector<Extent>
CompleteSchedule(const PyramidOptions & options, std::size_t levelCount, const std::vector<unsigned int> & axes)
{
  for (const std::size_t count : { options.factors.size(), options.sigmas.size() })
  {
    if (count != 0 && count != levelCount)
    {
      throw OptionError("a pyramid's schedule has " + std::to_string(count) + " rows; give one for each of the " +
                          std::to_string(levelCount) + " levels",
                        {});
    }
  }
  std::vector<Extent> rows(levelCount, { 1, 1, 1, 1 });
  for (std::size_t level = 0; level < levelCount; ++level)
  {
    for (const unsigned int axis : axes)
    {
      const std::int64_t factor =
        options.factors.empty() ? std::int64_t{ 1 } << (levelCount - 1 - level) : options.factors[level][axis];
      RequireInRange("a pyramid's factor", static_cast<double>(factor), 0, 1 << 30);
      rows[level][axis] = options.kind == PyramidOptions::Kind::Smoothing
                            ? factor
                            : std::clamp<std::int64_t>(factor, 1, level > 0 ? rows[level - 1][axis] : INT64_MAX);
    }
  }
  return rows;
}

Coordinates
SigmasOf(const Extent & factors, bool smoothsUnshrunken = true)
{
  Coordinates sigmas{};
  std::transform(factors.begin(), factors.end(), sigmas.begin(), [=](std::int64_t factor) {
    return PyramidSigma(factor, smoothsUnshrunken);
  });
  return sigmas;
}

std::vector<PyramidStep>
ListRecursiveSteps(const std::vector<Extent> & rows, std::size_t level)
{
  std::vector<PyramidStep> steps;
  Extent                   finer{ 1, 1, 1, 1 };
  for (std::size_t row = rows.size(); row-- > 0; finer = rows[row])
  {
    Extent ratios{};
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      if (rows[row][axis] % finer[axis] != 0)
      {
        return { { rows[level], SigmasOf(rows[level]), true, true } };
      }
      ratios[axis] = rows[row][axis] / finer[axis];
    }
    if (row >= level)
    {
      steps.push_back({ ratios, SigmasOf(ratios, false), true, true });
    }
  }
  return steps;
}

/** Leaves out what would do nothing, and what the image is too small for. A series keeps all its frames. */
std::vector<PyramidStep>
FitSteps(const std::vector<PyramidStep> & steps, Extent size)
{
  std::vector<PyramidStep> fitted;
  for (PyramidStep step : steps)
  {
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      step.sigmas[axis] = size[axis] < (step.isDiscrete ? 2 : ShortestRecursiveLine) ? 0 : step.sigmas[axis];
      step.factors[axis] = axis == FrameAxis ? 1 : std::min(step.factors[axis], size[axis]);
      size[axis] /= step.factors[axis];
    }
    if (step.factors != PyramidStep().factors || step.sigmas != Coordinates{})
    {
      fitted.push_back(step);
    }
  }
  return fitted;
}

/** As ShrinkImageFilter does, picking centres the new grid on the old one, to the nearest pixel. */
Extent
FirstPickOf(const Extent & size, const Extent & factors)
{
  Extent first{};
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    first[axis] = (size[axis] % factors[axis] + factors[axis]) / 2;
  }
  return first;
}
} // namespace

PyramidLevel::PyramidLevel(const PyramidOptions &    options,
                           std::size_t               level,
                           std::size_t               levelCount,
                           const RegistrationImage & image)
{
  const std::vector<Extent> rows = CompleteSchedule(options, levelCount, ListAxes(image));
  factors = rows[level];
  switch (options.kind)
  {
    case PyramidOptions::Kind::Smoothing:
      steps = { { PyramidStep().factors, SigmasOf(factors) } };
      break;
    case PyramidOptions::Kind::Shrinking:
      steps = { { factors, {}, true, true } };
      break;
    case PyramidOptions::Kind::Recursive:
      steps = ListRecursiveSteps(rows, level);
      break;
    case PyramidOptions::Kind::Generic:
      steps = { { factors, SigmasOf(factors, level + 1 < levelCount), false, options.picksPixels } };
      if (rows.front() == PyramidStep().factors)
      {
        steps.front().sigmas = {};
      }
      for (const unsigned int axis : options.sigmas.empty() ? std::vector<unsigned int>() : ListAxes(image))
      {
        RequireInRange("a pyramid's sigma", options.sigmas[level][axis], 0, 1e9);
        steps.front().sigmas[axis] =
          options.sigmas[level][axis] /
          (axis == FrameAxis ? image.frameInterval : LengthsOfColumns(image.grid.indexToPoint)[axis]);
      }
      isMadeOnHost = options.isMadeOnHost && image.CountFrames() == 1;
      break;
  }
  steps = FitSteps(steps, image.grid.region.size);
}

Grid
GridAfter(const Grid & grid, const std::vector<PyramidStep> & steps)
{
  Grid result = grid;
  for (const PyramidStep & step : steps)
  {
    Extent       size = result.region.size;
    const Extent picks = FirstPickOf(size, step.factors);
    Coordinates  factors{};
    Coordinates  offset{};
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      size[axis] /= step.factors[axis];
      factors[axis] = static_cast<double>(step.factors[axis]);
      offset[axis] = step.picks ? static_cast<double>(picks[axis]) : (factors[axis] - 1) / 2;
    }
    result = SubGrid(result, size, factors, offset);
  }
  return result;
}

Passes
PassesOf(const Layout & input, const std::vector<PyramidStep> & steps)
{
  Passes passes;
  Layout source = input;
  if (input.type != ScalarType::Float32 && (steps.empty() || !FitsFloat(input.type)))
  {
    source = input.With(ScalarType::Float32);
    passes.push_back(GatherPass(source));
  }
  for (const PyramidStep & step : steps)
  {
    const Layout level = source.With(ScalarType::Float32).With(GridAfter({ source.region, {}, {} }, { step }).region);
    Reduction    reduction{ step.factors, {}, {} };
    if (step.picks)
    {
      reduction.shrinkOffset = FirstPickOf(source.region.size, step.factors);
    }
    Coordinates variances{};
    std::transform(step.sigmas.begin(), step.sigmas.end(), step.sigmas.begin(), variances.begin(), std::multiplies<>());
    Append(passes,
           step.isDiscrete || step.sigmas == Coordinates{}
             ? MakeDiscreteLevel(source, level, variances, KernelError, reduction)
             : MakeRecursiveLevel(source, level, step.sigmas, DefaultMaximumLocalBufferSize, reduction));
    source = level;
  }
  return passes;
}
} // namespace itk::ocl::reg
