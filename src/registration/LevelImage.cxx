// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/LevelImage.h"

#include "detail/itkOclConvolveOps.h"
#include "detail/itkOclGatherOps.h"
#include "detail/itkOclSplineOps.h"
#include "registration/HostPixels.h"
#include "KernelSources.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
constexpr std::int64_t CellSide = 4;

void
AppendTruncation(Passes & passes, const Layout & layout)
{
  Append(passes, { GatherPass(layout.With(ScalarType::Int32)), GatherPass(layout.With(ScalarType::Float32)) });
}

Volume
MakePixels(ImageStore & store, const LevelRecipe & recipe, unsigned int splineOrder)
{
  InputImage              image = *recipe.image;
  std::vector<Coarsening> steps = recipe.level.steps;
  std::vector<float>      madeOnHost;
  ImageStore              passing(store.GetJob());
  if (recipe.level.isMadeOnHost && !steps.empty())
  {
    madeOnHost = CoarsenOnHost(image, steps.front());
    image = {
      ScalarType::Float32, image.dimension, GridAfter(image.grid, std::exchange(steps, {})), madeOnHost.data()
    };
  }

  // A copy outlives the level that the host made.
  Passes passes = madeOnHost.empty() ? Passes() : Passes{ GatherPass(image.GetLayout()) };
  if (recipe.truncates && IsFloating(image.type))
  {
    AppendTruncation(passes, image.GetLayout());
  }
  Append(passes, PassesOf(passes.empty() ? image.GetLayout() : passes.back().output, steps));
  if (recipe.truncates && !steps.empty())
  {
    AppendTruncation(passes, recipe.GetLayout());
  }
  if (splineOrder > 1)
  {
    Append(passes, DecomposeSpline(recipe.GetLayout(), ScalarType::Float32, splineOrder));
  }
  return (madeOnHost.empty() ? store : passing).Make(image, passes);
}

/** A mean that is truncated stays 1 only where the whole window is 1. */
Volume
MakeMask(ImageStore & store, const LevelRecipe & recipe)
{
  const Layout            layout = recipe.mask->GetLayout();
  std::vector<AxisKernel> windows;
  for (unsigned int axis = 0; axis < layout.dimension; ++axis)
  {
    if (const std::int64_t radius = std::min(recipe.erosion[axis], layout.region.size[axis] - 1); radius > 0)
    {
      windows.push_back({ axis, std::vector(2 * radius + 1, 1 / (2 * static_cast<double>(radius) + 0.5)), -radius });
    }
  }
  Passes passes;
  if (!windows.empty() || SizeOf(layout.type) > 1)
  {
    passes.push_back(GatherPass(layout.With(ScalarType::Bool)));
  }
  if (!windows.empty())
  {
    Append(passes, Convolve(layout.With(ScalarType::Bool), layout.With(ScalarType::UInt8), windows));
  }
  return store.Make(*recipe.mask, passes);
}

Kernel
MakeSurveyKernel(const Launcher & launcher, const char * name)
{
  return launcher.MakeKernel(std::string(kernels::Space) + kernels::Survey, name);
}

int
GroupsForLines(const Launcher & launcher, const Extent & size)
{
  return static_cast<int>(std::min<std::int64_t>(size[1] * size[2], launcher.GetMostGroups()));
}
} // namespace

bool
LevelRecipe::operator==(const LevelRecipe & other) const
{
  const auto key = [](const LevelRecipe & r) {
    return std::tie(r.image, r.level.steps, r.level.isMadeOnHost, r.truncates, r.splineOrder, r.mask, r.erosion);
  };
  return key(*this) == key(other);
}

Layout
LevelRecipe::GetLayout() const
{
  return { ScalarType::Float32, 1, image->dimension, GridAfter(image->grid, level.steps).region };
}

LevelRecipe
ReadLevelRecipe(const Options & options, const std::string & side, std::size_t number, const Inputs & inputs)
{
  const bool   isFixed = side == "Fixed";
  const auto & images = isFixed ? inputs.fixed : inputs.moving;
  const auto & masks = isFixed ? inputs.fixedMasks : inputs.movingMasks;

  LevelRecipe recipe;
  recipe.side = side;
  recipe.image = &images[number < images.size() ? number : 0];
  recipe.level = ReadPyramidLevel(options, side, number, *recipe.image);
  const std::string type = options.At(0).Choice(side + "InternalImagePixelType",
                                                "float",
                                                { "float",
                                                  "double",
                                                  "char",
                                                  "unsigned char",
                                                  "short",
                                                  "unsigned short",
                                                  "int",
                                                  "unsigned int",
                                                  "long",
                                                  "unsigned long" });
  recipe.truncates = type != "float" && type != "double";

  const std::size_t maskNumber = number < masks.size() ? number : 0;
  const std::string key = "Erode" + side + "Mask";
  const bool        erodes =
    options.Flag(key + std::to_string(maskNumber), options.Flag(key, options.Flag("ErodeMask", true)));
  recipe.mask = masks.empty() ? nullptr : &masks[maskNumber];
  for (unsigned int axis = 0; axis < inputs.GetDimension() && recipe.mask && erodes; ++axis)
  {
    // Far enough that the smoothing, and for the moving image its slope, reads nothing outside the mask.
    recipe.erosion[axis] = (isFixed ? 1 : 2) * recipe.level.schedule[axis] + 1;
  }
  return recipe;
}

LevelImage::LevelImage(const Launcher & launcher, ImageStore & store, const LevelRecipe & recipe)
  : grid(GridAfter(recipe.image->grid, recipe.level.steps))
  , mask(recipe.mask ? MakeMask(store, recipe) : Volume())
  , box(grid.region)
{
  if (recipe.mask)
  {
    maskShape = { recipe.mask->grid.pointToIndex.After(grid.indexToPoint), ToInt4(mask.region.size) };
  }
  pixels = MakePixels(store, recipe, 1);
  this->FindRanges(launcher, recipe);
  if (recipe.splineOrder > 1)
  {
    // Starting again takes less memory than keeping the pixels meanwhile.
    pixels = {};
    pixels = MakePixels(store, recipe, recipe.splineOrder);
  }
  if (recipe.mask && recipe.side == "Fixed")
  {
    this->FindCells(launcher, recipe);
  }
}

void
LevelImage::FindRanges(const Launcher & launcher, const LevelRecipe & recipe)
{
  const int    groups = GroupsForLines(launcher, grid.region.size);
  const Volume extremes = launcher.Allocate(ScalarType::Float32, 4 * groups);
  Kernel       kernel = MakeSurveyKernel(launcher, "FindExtremes");
  kernel.SetArguments(pixels, ToInt4(grid.region.size), maskShape, IfAny{ mask }, extremes);
  launcher.Launch(kernel, groups);

  Coordinates most{ -HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL };
  for (const cl_float4 & found : launcher.Receive<cl_float4>(extremes, groups))
  {
    std::transform(most.begin(), most.end(), found.s, most.begin(), [](double a, double b) { return std::max(a, b); });
  }
  if (!std::isfinite(most[0]))
  {
    launcher.GetJob().Fail(
      std::string(recipe.side == "Fixed" ? "the fixed" : "the moving") +
      " image has pixels that are NaN, infinite or too large for float. Replace them, or leave them out with a mask.");
  }
  const ValueRange whole{ -most[0], most[1] };
  rangeInMask = std::isfinite(most[2]) ? ValueRange{ -most[2], most[3] } : whole;
  // Samples at the mask's edge see some of what lies beyond, which may be a marker such as -1e38.
  const double margin = 16 * rangeInMask.GetWidth();
  range = { std::max(whole.least, rangeInMask.least - margin), std::min(whole.most, rangeInMask.most + margin) };
}

void
LevelImage::FindCells(const Launcher & launcher, const LevelRecipe & recipe)
{
  const Affine toImage = grid.pointToIndex.After(recipe.mask->grid.indexToPoint);
  Coordinates  reach{};
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    cellsPerAxis[axis] = DivideUp(grid.region.size[axis], CellSide);
    const Coordinates & row = toImage.matrix[axis];
    // A pixel that merely touches a cell does not reach it.
    reach[axis] = 0.499 * (std::abs(row[0]) + std::abs(row[1]) + std::abs(row[2]));
  }
  const std::int64_t total = Region{ {}, cellsPerAxis }.PixelCount();
  const Volume       marks = launcher.Zeros(ScalarType::UInt8, total);
  Kernel             kernel = MakeSurveyKernel(launcher, "MarkCells");
  kernel.SetArguments(mask, maskShape.size, DeviceMap(toImage), ToFloat4(reach), ToInt4(cellsPerAxis), marks);
  launcher.Launch(kernel, GroupsForLines(launcher, mask.region.size));

  const std::vector<cl_uchar> isMarked = launcher.Receive<cl_uchar>(marks, total);
  std::vector<cl_int>         marked;
  Extent                      low = cellsPerAxis;
  Extent                      high{};
  for (cl_int cell = 0; cell < total; ++cell)
  {
    if (isMarked[cell])
    {
      marked.push_back(cell);
      const Coordinates index = IndexOfPixel(cellsPerAxis, cell);
      for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
      {
        low[axis] = std::min(low[axis], static_cast<std::int64_t>(index[axis]));
        high[axis] = std::max(high[axis], static_cast<std::int64_t>(index[axis]) + 1);
      }
    }
  }
  if (marked.empty())
  {
    const unsigned int dimension = recipe.image->dimension;
    launcher.GetJob().Fail(
      "the fixed mask leaves nothing of the fixed image. The mask covers " +
      DescribeBounds(recipe.mask->grid, dimension) + ", and the image " +
      DescribeBounds(recipe.image->grid, dimension) + ". Give a mask with set pixels inside the image" +
      (recipe.erosion == Extent{} ? "." : ", or set (ErodeMask \"false\"), since erosion may have removed them."));
  }
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    box.index[axis] = low[axis] * CellSide;
    box.size[axis] = std::min(high[axis] * CellSide, grid.region.size[axis]) - box.index[axis];
  }
  cellCount = static_cast<int>(marked.size());
  cells = launcher.Send(std::move(marked));
}
} // namespace itk::ocl::reg
