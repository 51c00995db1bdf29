// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Pyramids.h"

#include "detail/itkOclPyramidOps.h"

#include <algorithm>

namespace itk::ocl::reg
{
namespace
{
/** That of ITK's pyramids. */
constexpr double KernelError = 0.1;

struct PyramidRequest
{
  Options            options;
  std::string        side;
  const InputImage & image;

  /** A value for each level and axis, from the last of the keys that has enough. Empty if none has. */
  std::vector<Coordinates>
  ReadSchedule(const Names & keys, bool isWhole) const
  {
    std::vector<Coordinates> rows;
    const std::size_t        needed = ReadLevelCount(options) * image.dimension;
    for (const std::string & key : keys)
    {
      const std::size_t count = options.Count(key);
      if (count > 0 && count < needed)
      {
        options.Warn(key,
                     "it has " + std::to_string(count) + " values where the levels and axes need " +
                       std::to_string(needed) + ", so it is ignored, as in elastix");
      }
      for (std::size_t entry = 0; count >= needed && entry < needed; ++entry)
      {
        rows.resize(needed / image.dimension);
        rows[entry / image.dimension][entry % image.dimension] =
          isWhole ? options.At(entry).Integer(key, 0, 0) : options.At(entry).Number(key, 0, 0, 1e9);
      }
    }
    return rows;
  }

  /** For a pyramid that shrinks, a factor is at least 1 and no more than that of the level before. */
  std::vector<Extent>
  ReadFactors(bool shrinks, const Names & moreKeys = {}) const
  {
    Names keys{ "ImagePyramidSchedule", side + "ImagePyramidSchedule", "Schedule" };
    keys.insert(keys.end(), moreKeys.begin(), moreKeys.end());
    const std::vector<Coordinates> given = this->ReadSchedule(keys, true);

    std::vector<Extent> rows(ReadLevelCount(options), { 1, 1, 1, 1 });
    for (std::size_t level = 0; level < rows.size(); ++level)
    {
      for (unsigned int axis = 0; axis < image.dimension; ++axis)
      {
        const auto factor = given.empty() ? std::int64_t{ 1 } << (rows.size() - 1 - level)
                                          : static_cast<std::int64_t>(given[level][axis]);
        rows[level][axis] =
          shrinks ? std::clamp<std::int64_t>(factor, 1, level > 0 ? rows[level - 1][axis] : INT64_MAX) : factor;
      }
    }
    return rows;
  }

  Coordinates
  HalvesOf(const Extent & factors, std::int64_t leastFactor) const
  {
    Coordinates halves{};
    for (unsigned int axis = 0; axis < image.dimension; ++axis)
    {
      halves[axis] = factors[axis] >= leastFactor ? static_cast<double>(factors[axis]) / 2 : 0;
    }
    return halves;
  }
};

PyramidLevel
ReadSmoothingLevel(const PyramidRequest & request)
{
  const Extent factors = request.ReadFactors(false)[request.options.GetPosition()];
  return { { { Coarsening().factors, request.HalvesOf(factors, 0) } }, factors };
}

PyramidLevel
ReadShrinkingLevel(const PyramidRequest & request)
{
  const Extent factors = request.ReadFactors(true)[request.options.GetPosition()];
  return { { { factors, {}, true, true } }, factors };
}

/** Each level comes from the next finer one, if the factors divide. */
PyramidLevel
ReadRecursiveLevel(const PyramidRequest & request)
{
  const std::vector<Extent> rows = request.ReadFactors(true);
  const std::size_t         level = request.options.GetPosition();
  PyramidLevel              cascade{ {}, rows[level] };
  Extent                    finer{ 1, 1, 1, 1 };
  for (std::size_t row = rows.size(); row-- > 0; finer = rows[row])
  {
    Extent ratios{};
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      if (rows[row][axis] % finer[axis] != 0)
      {
        return { { { rows[level], request.HalvesOf(rows[level], 1), true, true } }, rows[level] };
      }
      ratios[axis] = rows[row][axis] / finer[axis];
    }
    if (row >= level)
    {
      cascade.steps.push_back({ ratios, request.HalvesOf(ratios, 2), true, true });
    }
  }
  return cascade;
}

PyramidLevel
ReadGenericLevel(const PyramidRequest & request)
{
  const Options &   options = request.options;
  const std::size_t level = options.GetPosition();
  const auto        rows =
    request.ReadFactors(true, { "ImagePyramidRescaleSchedule", request.side + "ImagePyramidRescaleSchedule" });
  const auto sigmas =
    request.ReadSchedule({ "ImagePyramidSmoothingSchedule", request.side + "ImagePyramidSmoothingSchedule" }, false);

  Coarsening step{ rows[level], request.HalvesOf(rows[level], level + 1 == rows.size() ? 2 : 1) };
  step.picks = options.At(0).Flag("ImagePyramidUseShrinkImageFilter", false);
  for (unsigned int axis = 0; axis < request.image.dimension && !sigmas.empty(); ++axis)
  {
    step.sigmas[axis] = sigmas[level][axis] / LengthsOfColumns(request.image.grid.indexToPoint)[axis];
  }
  return { { step }, rows[level] };
}

PyramidLevel
ReadOpenClLevel(const PyramidRequest & request)
{
  PyramidLevel level = ReadGenericLevel(request);
  level.isMadeOnHost = !request.options.At(0).Flag("OpenCL" + request.side + "GenericImagePyramidUseOpenCL", true);
  return level;
}

/** Leaves out what would do nothing, and what the image is too small for. */
std::vector<Coarsening>
FitSteps(const std::vector<Coarsening> & steps, Extent size)
{
  std::vector<Coarsening> fitted;
  for (Coarsening step : steps)
  {
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      step.sigmas[axis] = size[axis] < (step.isDiscrete ? 2 : ShortestRecursiveLine) ? 0 : step.sigmas[axis];
      step.factors[axis] = std::min(step.factors[axis], size[axis]);
      size[axis] /= step.factors[axis];
    }
    if (step.factors != Coarsening().factors || step.sigmas != Coordinates{})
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

int
ReadLevelCount(const Options & options)
{
  return options.At(0).Integer("NumberOfResolutions", 3, 1, 24);
}

PyramidLevel
ReadPyramidLevel(const Options & options, const std::string & side, std::size_t number, const InputImage & image)
{
  const Table<decltype(&ReadSmoothingLevel)> pyramids{ { side + "GenericImagePyramid", ReadGenericLevel },
                                                       { side + "RecursiveImagePyramid", ReadRecursiveLevel },
                                                       { side + "ShrinkingImagePyramid", ReadShrinkingLevel },
                                                       { side + "SmoothingImagePyramid", ReadSmoothingLevel },
                                                       { "OpenCL" + side + "GenericImagePyramid", ReadOpenClLevel } };

  const std::string key = side + "ImagePyramid";
  const auto        read = options.At(number).Pick(key, side + "SmoothingImagePyramid", pyramids);
  PyramidLevel      level = read({ options.For(key, number < options.Count(key) ? number : 0), side, image });
  level.steps = FitSteps(level.steps, image.grid.region.size);
  return level;
}

Grid
GridAfter(const Grid & grid, const std::vector<Coarsening> & steps)
{
  Grid result = grid;
  for (const Coarsening & step : steps)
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
PassesOf(const Layout & input, const std::vector<Coarsening> & steps)
{
  Passes passes;
  Layout source = input;
  if (input.type != ScalarType::Float32 && (steps.empty() || !FitsFloat(input.type)))
  {
    source = input.With(ScalarType::Float32);
    passes.push_back(GatherPass(source));
  }
  for (const Coarsening & step : steps)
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
