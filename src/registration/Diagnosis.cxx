// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Diagnosis.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace itk::ocl::reg
{
namespace
{
std::string
ToPercent(double share)
{
  return ToText(std::floor(1000 * share) / 10) + '%';
}

bool
IsEroded(const LevelImagePlan & plan)
{
  return plan.erosion != Extent{};
}

bool
IsEmpty(ImageCache & cache, const LevelImagePlan & plan)
{
  return DeviceMask(cache, plan.mask, plan.image->grid).FindBounds(cache.GetJob()).PixelCount() == 0;
}

/** Where the stage's start takes the box of a term's samples, whatever the masks leave out of it. */
struct Overlap
{
  Overlap(const StageOptions & options, const Term & term)
  {
    const Grid &       moving = term.GetMoving().grid;
    const PointLattice lattice = LatticeOfAbout(term.GetFixed().cells.box, 4000);
    const auto         count = static_cast<double>(lattice.Count());

    std::vector<Coordinates> indices;
    for (std::int64_t number = 0; number < lattice.Count(); ++number)
    {
      Coordinates point = term.GetFixed().grid.indexToPoint(lattice.At(number));
      point = Affine{ Affine::Identity().matrix, term.GetContext().shape.shift }(
        options.initial.empty() ? point : options.initial.front().stockMap(point));
      indices.push_back(moving.pointToIndex(point));
      std::transform(point.begin(), point.end(), centre.begin(), centre.begin(), [count](double x, double sum) {
        return sum + x / count;
      });
    }

    const Coordinates middle = moving.pointToIndex(centre);
    for (const Coordinates & index : indices)
    {
      bool isInside = true;
      bool wouldBeInside = true;
      for (unsigned int axis = 0; axis < term.GetContext().inputs.GetDimension(); ++axis)
      {
        const double half = static_cast<double>(moving.region.size[axis]) / 2;
        isInside = isInside && std::abs(index[axis] + 0.5 - half) <= half;
        wouldBeInside = wouldBeInside && std::abs(index[axis] - middle[axis]) <= half;
      }
      share += isInside / count;
      shareIfCentred += wouldBeInside / count;
    }
  }

  Coordinates centre{};
  double      share{};
  double      shareIfCentred{};
};

struct Advice
{
  std::string         text;
  std::vector<Option> options;
};

Advice
ExplainMovingMask(ImageCache & cache, const Term & term, const Overlap & overlap)
{
  const LevelImagePlan & plan = term.GetPlan().moving;
  if (IsEmpty(cache, plan))
  {
    return { "The moving mask has no set pixel. Give another, or none.", {} };
  }
  if (term.GetMoving().mask.FindBounds(cache.GetJob()).PixelCount() == 0)
  {
    return { "Erosion leaves nothing of the moving mask. Give a larger one, or do not erode it.",
             { Option::ErodesMask } };
  }
  Advice advice{
    "About " + ToPercent(overlap.share) +
      " land in the image, so its mask leaves them out. Give a fixed mask of the same part, or a larger moving mask.",
    { Option::LeastValidShare }
  };
  if (IsEroded(plan))
  {
    advice.options.push_back(Option::ErodesMask);
  }
  return advice;
}

/** Why too few of a term's samples are valid before the first step. */
Advice
ExplainStart(const StageOptions & options, ImageCache & cache, const Term & term)
{
  const TermPlan &   plan = term.GetPlan();
  const unsigned int dimension = plan.fixed.image->dimension;
  const Overlap      overlap(options, term);
  const auto         isEnough = [&plan](double share) { return share > 0 && share >= plan.options.leastValidShare; };
  if (plan.moving.mask && (isEnough(overlap.share) || IsEmpty(cache, plan.moving)))
  {
    return ExplainMovingMask(cache, term, overlap);
  }
  if (!isEnough(overlap.shareIfCentred))
  {
    return { "With their centres aligned, only about " + ToPercent(overlap.shareIfCentred) +
               " would lie inside. Check the images' spacings and directions, give a fixed mask of the part that they "
               "share, or swap them.",
             { Option::LeastValidShare } };
  }
  const std::string centre = " takes the middle of the samples to " + DescribePoint(overlap.centre, dimension);
  if (!options.initial.empty())
  {
    return { "The transform that this stage starts from" + centre +
               ". Check the initial transform, and any stage before.",
             { Option::LeastValidShare } };
  }
  if (term.GetContext().shape.shift != Coordinates{})
  {
    return { "The automatic initialization" + centre + ". Use another method for it, or give an initial transform.",
             { Option::LeastValidShare } };
  }
  return { "Align their centres in a first, linear stage, or give an initial transform.",
           { Option::AlignsCentres, Option::LeastValidShare } };
}

Advice
ExplainConstantImage(ImageCache & cache, const Inputs & inputs, const LevelImagePlan & plan)
{
  const ValueRange  given = Intensities(cache, *plan.image, plan.mask).FindRange();
  const std::string flat = NameOf(inputs, *plan.image) + " is flat" + (plan.mask ? " inside its mask" : "");
  if (given.least >= given.most)
  {
    return { flat + ", with the one value " + ToText(given.least), {} };
  }
  if (plan.truncates && (std::trunc(given.least) == std::trunc(given.most) || given.GetWidth() <= 1))
  {
    return { flat + " once an integer internal pixel type drops the fractions of its values, which lie " +
               DescribeRange(given),
             { Option::Truncates } };
  }
  Advice advice{ flat + " at a level of its pyramid, though its own values lie " + DescribeRange(given),
                 { Option::Pyramid } };
  if (plan.truncates)
  {
    advice.options.push_back(Option::Truncates);
  }
  if (IsEroded(plan))
  {
    advice.options.push_back(Option::ErodesMask);
  }
  return advice;
}

/** The terms are those with a weight, and none of their images is constant. */
Advice
ExplainZeroGradient(const std::vector<const Term *> & terms, double value)
{
  const auto all = [&terms](const auto & holds) {
    return std::all_of(terms.begin(), terms.end(), [&](const Term * term) {
      const Metric::Reads reads = term->GetPlan().options.metric.reads;
      return reads == Metric::Reads::Transform || reads == Metric::Reads::ControlPoints || holds(*term);
    });
  };
  if (terms.empty())
  {
    return { "every metric has the weight 0", { Option::Weights } };
  }
  if (all([](const Term &) { return false; }))
  {
    return { "only a penalty has a weight, and the transform does not bend", { Option::Weights } };
  }
  if (all([](const Term & term) {
        const Coordinates & scales = term.GetPlan().options.gradientScales;
        return std::all_of(scales.begin(), scales.begin() + term.GetContext().inputs.GetDimension(), [](double scale) {
          return scale == 0;
        });
      }))
  {
    return { "the moving image's gradient is scaled by 0", { Option::GradientScales } };
  }
  // The squared gradient of the mean squares has the fourth power of the pixels' size.
  if (std::abs(value) < 1e-18 && all([](const Term & term) { return term.GetMoving().rangeInMask.GetWidth() < 1e-9; }))
  {
    return { "the pixels' values are too small to square in float, and need scaling", { Option::NormalizesSquares } };
  }
  return { value == 0 ? "the metric is 0 too, as the two sides agree at every sample"
                      : "the metric is " + ToText(value) + ", and no small move changes it at these samples",
           {} };
}
} // namespace

void
RequireFinitePixels(const Job & job, const Intensities::Range & range, const std::string & name, bool hasMask)
{
  const bool hasInfinity = std::max(-range.least, range.most) > std::numeric_limits<float>::max();
  if (range.isAllFinite && !hasInfinity)
  {
    return;
  }
  FailStage(job,
            name + " has pixels that are " + (hasInfinity ? "infinite or too large for float" : "NaN") +
              (hasMask
                 ? ", and its mask does not leave out all that are NaN or infinite. Replace them, or change the mask."
                 : ". Replace all that are NaN or infinite, or leave them out with a mask."),
            {});
}

void
FailForEmptyMask(const Launcher & launcher, ImageCache & cache, const LevelImagePlan & plan)
{
  const std::string  start = "the fixed mask leaves nothing of the fixed image";
  const Grid &       grid = plan.image->grid;
  const unsigned int dimension = plan.image->dimension;
  if (IsEmpty(cache, plan))
  {
    FailStage(cache.GetJob(), start + ", because it has no set pixel. Give another, or none.", {});
  }
  if (MaskCells(launcher, DeviceMask(cache, plan.mask, grid), plan.mask->grid, grid).count == 0)
  {
    FailStage(cache.GetJob(),
              start + ", because its set pixels lie outside. The mask covers " +
                DescribeBounds(plan.mask->grid, dimension) + ", and the image " + DescribeBounds(grid, dimension) +
                ". Check their origins and directions.",
              {});
  }
  if (MaskCells(launcher, DeviceMask(cache, plan.mask, grid, plan.erosion), plan.mask->grid, grid).count == 0)
  {
    FailStage(
      cache.GetJob(), start + " once it is eroded. Give a larger mask, or do not erode it.", { Option::ErodesMask });
  }
  FailStage(cache.GetJob(),
            start + " once the pyramid has shrunk that. Give a larger mask, or use fewer levels.",
            { Option::Pyramid });
}

void
FailForSmallFixedMask(const Term & term, bool triedEveryPixel)
{
  const TermPlan & plan = term.GetPlan();
  Advice           advice{ std::string(triedEveryPixel ? "no pixel" : "no sample") +
                   " of this level lies in the fixed mask. Give a larger mask",
                 {} };
  const auto       add = [&advice](bool applies, const char * cure, Option option) {
    if (applies)
    {
      advice.text += cure;
      advice.options.push_back(option);
    }
  };
  add(!triedEveryPixel && plan.options.sampler.steps != SamplerOptions().steps,
      ", or sample more densely",
      Option::Sampler);
  add(term.GetFixed().grid.region.size != FrameGridOf(plan.fixed.image->grid).region.size,
      ", or shrink the image less",
      Option::Pyramid);
  add(IsEroded(plan.fixed), ", or do not erode it", Option::ErodesMask);
  FailStage(term.GetContext().launcher.GetJob(), advice.text + '.', advice.options);
}

void
FailForLostSamples(const StageOptions & options, ImageCache & cache, Cost & cost, const LogRow & row)
{
  if (row.invalidTerm && row.validShare < 0)
  {
    FailForSmallFixedMask(cost.GetTerms()[*row.invalidTerm], false);
  }

  // The optimizer is to blame only if all is well at the start of the stage.
  const Volume zeros = cost.MakeVector();
  cost.Combine(cost.GetContext().parameters, 0, zeros, 0, zeros);
  cost.Evaluate({});
  cost.Collect(0, zeros, zeros);
  const LogRow   start = cost.ReadLog(1).front();
  const LogRow & failed = row.invalidTerm && (!start.invalidTerm || start.invalidTerm == row.invalidTerm) ? row : start;
  const Term &   term = cost.GetTerms()[failed.invalidTerm.value_or(0)];

  const TermPlan & plan = term.GetPlan();
  const bool       startsApart =
    start.invalidTerm && (start.validShare <= 0 || start.validShare < plan.options.leastValidShare);
  if (!startsApart && !std::isfinite(start.value + start.square))
  {
    FailStage(cache.GetJob(),
              "the metric or its gradient overflows float. The fixed image's values lie " +
                DescribeRange(term.GetFixed().rangeInMask) + ", and the moving image's " +
                DescribeRange(term.GetMoving().rangeInMask) + ". Scale them, or the metric's weight.",
              { Option::NormalizesSquares });
  }
  Advice advice{ "The optimizer has moved them apart: use smaller steps.", { Option::StepLength } };
  if (!failed.invalidTerm)
  {
    FailStage(cache.GetJob(), "the optimizer has diverged. Use smaller steps.", advice.options);
  }
  if (startsApart)
  {
    advice = ExplainStart(options, cache, term);
  }
  else if (cost.GetContext().shape.nodeCounts == Extent{} && !cost.GetContext().model.GetScales(0).empty())
  {
    advice.options.push_back(Option::EstimatesScales);
  }

  const unsigned int dimension = plan.fixed.image->dimension;
  FailStage(cache.GetJob(),
            std::string("too many samples map outside the moving image") +
              (plan.moving.mask ? " or its mask: " : ": ") + ToPercent(std::max(failed.validShare, 0.0)) +
              " lie inside, where " + ToText(100 * plan.options.leastValidShare) + "% must. The fixed image covers " +
              DescribeBounds(plan.fixed.image->grid, dimension) + ", and the moving image " +
              DescribeBounds(plan.moving.image->grid, dimension) + ". " + advice.text,
            advice.options);
}

std::vector<OptionError>
ExplainIdleTerms(ImageCache & cache, const Cost & cost, const LogRow & last, bool wasGradientZero)
{
  const std::string         zero = "the gradient is 0 throughout a level, so nothing moves: ";
  std::vector<OptionError>  warnings;
  std::vector<const Term *> weighted;
  for (const Term & term : cost.GetTerms())
  {
    const TermPlan & plan = term.GetPlan();
    if (plan.options.weight == 0)
    {
      continue;
    }
    weighted.push_back(&term);
    for (const auto & [imagePlan, image] :
         { std::pair(&plan.fixed, &term.GetFixed()), std::pair(&plan.moving, &term.GetMoving()) })
    {
      if (plan.options.metric.reads == Metric::Reads::Images && image->rangeInMask.least == image->rangeInMask.most)
      {
        const Advice advice = ExplainConstantImage(cache, cost.GetContext().inputs, *imagePlan);
        warnings.emplace_back((wasGradientZero ? zero : "a metric has nothing to align: ") + advice.text + '.',
                              advice.options);
      }
    }
  }
  if (wasGradientZero && warnings.empty())
  {
    const Advice advice = ExplainZeroGradient(weighted, last.value);
    warnings.emplace_back(zero + advice.text + '.', advice.options);
  }
  return warnings;
}
} // namespace itk::ocl::reg
