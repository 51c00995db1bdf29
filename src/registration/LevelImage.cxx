// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/LevelImage.h"

#include "blocks/Scalars.h"
#include "detail/itkOclGatherOps.h"
#include "detail/itkOclMorphologyOps.h"
#include "detail/itkOclSplineOps.h"
#include "detail/itkOclStatisticsOps.h"
#include "registration/Diagnosis.h"
#include "registration/OptionError.h"
#include "registration/series/Groupwise.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace itk::ocl::reg
{
namespace
{
void
AppendTruncation(Passes & passes, const Layout & layout)
{
  Append(passes, { GatherPass(layout.With(ScalarType::Int32)), GatherPass(layout.With(ScalarType::Float32)) });
}
} // namespace

bool
LevelImagePlan::operator==(const LevelImagePlan & other) const
{
  const auto key = [](const LevelImagePlan & p) {
    return std::tie(p.image,
                    p.level.steps,
                    p.level.isMadeOnHost,
                    p.truncates,
                    p.splineOrder,
                    p.mask,
                    p.erosion,
                    p.dilation,
                    p.unitesMaskFrames,
                    p.staysOnHost);
  };
  return key(*this) == key(other);
}

Layout
LevelImagePlan::GetLayout() const
{
  return { ScalarType::Float32, 1, image->GetLayout().dimension, GridAfter(image->grid, level.steps).region };
}

LevelImage::LevelImage(const Launcher & launcher, ImageCache & cache, const LevelImagePlan & plan)
  : grid(FrameGridOf(GridAfter(plan.image->grid, plan.level.steps)))
  , mask(cache, plan.mask, grid, plan.erosion)
  , cells(grid)
{
  this->MakePixels(cache, plan, 1);
  this->FindRanges(launcher.GetJob(), plan);
  if (!plan.isFixed && !plan.staysOnHost && plan.image->CountFrames() > 1)
  {
    varianceOverTime = MeasureVarianceOverTime(launcher, pixels, range.GetWidth());
  }
  if (plan.unitesMaskFrames)
  {
    mask.UniteFrames(launcher);
  }
  if (plan.splineOrder > 1)
  {
    this->MakePixels(cache, plan, plan.splineOrder);
  }
  if (plan.mask && plan.isFixed)
  {
    cells = MaskCells(launcher, mask, plan.mask->grid, grid);
    if (cells.count == 0)
    {
      FailForEmptyMask(launcher, cache, plan);
    }
  }
}

void
LevelImage::MakePixels(ImageCache & cache, const LevelImagePlan & plan, unsigned int splineOrder)
{
  // Starting again takes less memory than keeping the last pixels meanwhile.
  pixels = {};
  hostPixels = {};

  const RegistrationImage * image = plan.image;
  std::vector<PyramidStep>  steps = plan.level.steps;
  Passes                    passes = cache.FirstPassesOf(*image);

  std::vector<float> madeOnHost;
  RegistrationImage  hostLevel;
  ImageCache         hostLevelCache(cache.GetJob());
  if (plan.level.isMadeOnHost && !steps.empty())
  {
    const auto prepared = cache.MakeOnHost(*image, passes);
    madeOnHost = RunStepOnHost(
      { passes.empty() ? image->type : passes.back().output.type, image->dimension, image->grid, prepared.get() },
      steps.front());
    hostLevel = {
      ScalarType::Float32, image->dimension, GridAfter(image->grid, std::exchange(steps, {})), madeOnHost.data()
    };
    image = &hostLevel;
    // A copy outlives the level that the host made.
    passes = { GatherPass(hostLevel.GetLayout()) };
  }

  if (plan.truncates && IsFloating(image->type))
  {
    AppendTruncation(passes, image->GetLayout());
  }
  Append(passes, PassesOf(passes.empty() ? image->GetLayout() : passes.back().output, steps));
  if (plan.truncates && !steps.empty())
  {
    AppendTruncation(passes, plan.GetLayout());
  }
  if (plan.dilation != Extent{})
  {
    const Layout layout = plan.GetLayout();
    Append(passes, GrayscaleMorphology(Morphology::Dilation, layout, layout, { plan.dilation }, LowestOf(layout.type)));
  }
  if (splineOrder > 1)
  {
    Append(passes, DecomposeSpline(plan.GetLayout(), ScalarType::Float32, splineOrder, image->dimension));
  }
  ImageCache & maker = madeOnHost.empty() ? cache : hostLevelCache;
  if (plan.staysOnHost)
  {
    hostPixels = std::static_pointer_cast<const float>(maker.MakeOnHost(*image, passes));
  }
  else
  {
    pixels = maker.Make(*image, passes);
  }
}

void
LevelImage::FindRanges(Job & job, const LevelImagePlan & plan)
{
  const Source          source = plan.staysOnHost ? SourceOf(plan.GetLayout(), hostPixels) : SourceOf(job, pixels);
  const PixelStatistics all = FindExtrema(job, source);
  if (!all.isAllFinite)
  {
    FailStage(job,
              std::string(plan.isFixed ? "the fixed" : "the moving") +
                " image has values so large that smoothing them overflows float. Scale or replace them.",
              {});
  }
  const PixelStatistics   inMask = plan.mask ? FindExtrema(job, source, { mask.Apply(source.buffered, NAN) }) : all;
  const PixelStatistics & counted = inMask.minimum <= inMask.maximum ? inMask : all;
  rangeInMask = { ValueAs<double>(counted.minimum), ValueAs<double>(counted.maximum) };

  // Samples at the mask's edge see some of what lies beyond, which may be a marker such as -1e38.
  const double margin = 16 * rangeInMask.GetWidth();
  range = { std::max(ValueAs<double>(all.minimum), rangeInMask.least - margin),
            std::min(ValueAs<double>(all.maximum), rangeInMask.most + margin) };
}
} // namespace itk::ocl::reg
