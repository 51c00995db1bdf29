// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Centres.h"

#include "detail/itkOclStatisticsOps.h"
#include "registration/Intensities.h"
#include "registration/OptionError.h"

namespace itk::ocl::reg
{
namespace
{
/** Of the mass. Interpolation's overshoot leaves such traces below 0. */
constexpr double NegligibleShare = 0.05;

Moments
Weigh(ImageCache & cache, const MaskedImage & masked, std::optional<double> threshold)
{
  const RegistrationImage & image = *masked.image;
  Passes                    weights = cache.FirstPassesOf(image);
  if (masked.mask || threshold)
  {
    weights.push_back(DeviceMask(cache, masked.mask, image.grid).Apply(image.GetLayout(), 0, threshold));
  }
  return ComputeMoments(cache.GetJob(), cache.SourceOf(image), MomentOrder::First, weights);
}

/** No offset or positive factor of the pixels changes this centre. */
Moments
WeighAgainstMean(ImageCache & cache, const MaskedImage & masked, const Moments & plain)
{
  const Intensities values(cache, *masked.image, masked.mask);
  const ValueRange  range = values.FindRange();
  if (range.least >= range.most)
  {
    return plain;
  }
  // The background fills most of an image, so a mean near the top shows that the subject is the darker.
  const double mean = plain.mass / static_cast<double>(values.Count({}).front());
  return values.WeighExcess(mean, mean < range.most - range.GetWidth() / 4);
}

/** Of the mask's pixels, if there is one. */
Region
FindBox(ImageCache & cache, const RegistrationImage & image, const RegistrationImage * mask)
{
  const Region & whole = (mask ? *mask : image).grid.region;
  const Region   bounds = mask ? ComputeMoments(cache.GetJob(), cache.SourceOf(*mask)).bounds : whole;
  return bounds.PixelCount() > 0 ? bounds : whole;
}

[[noreturn]] void
FailForNoMass(const ValueRange & range, const std::string & name, std::optional<double> threshold)
{
  if (threshold && range.least <= range.most)
  {
    throw OptionError("no pixel of " + name + " reaches " + ToText(*threshold) +
                        ", so it has no centre of gravity; use at most " + ToText(range.most),
                      { Option::GravityThreshold });
  }
  throw OptionError((range.least <= range.most ? "every pixel of " + name + " is " + ToText(range.least)
                                               : "there is no pixel of " + name) +
                      ", so it has no centre of gravity; use its geometrical centre",
                    { Option::CentreMethod });
}
} // namespace

Coordinates
FindGeometricalCentre(ImageCache & cache, const RegistrationImage & image, const RegistrationImage * mask)
{
  const Grid & grid = mask ? mask->grid : image.grid;
  const Region box = FindBox(cache, image, mask);
  Coordinates  middle{};
  for (unsigned int axis = 0; axis < image.dimension; ++axis)
  {
    middle[axis] = static_cast<double>(box.index[axis] + box.End(axis) - 1) / 2;
  }
  return grid.indexToPoint(middle);
}

std::vector<Coordinates>
FindCentresBelowTops(ImageCache & cache, const std::vector<MaskedImage> & images)
{
  std::vector<Coordinates> centres;
  double                   depth = 0;
  for (const auto & [image, mask] : images)
  {
    const Region               box = FindBox(cache, *image, mask);
    std::array<Coordinates, 2> corners{};
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      corners[0][axis] = static_cast<double>(box.index[axis]);
      corners[1][axis] = static_cast<double>(box.End(axis));
    }
    const auto [low, high] = MapBox((mask ? mask : image)->grid.indexToPoint, corners);
    depth = centres.empty() ? (high[2] - low[2]) / 2 : depth;
    centres.push_back({ (low[0] + high[0]) / 2, (low[1] + high[1]) / 2, high[2] - depth });
  }
  return centres;
}

std::vector<Coordinates>
FindCentresOfGravity(ImageCache &                     cache,
                     const Inputs &                   inputs,
                     const std::vector<MaskedImage> & images,
                     std::optional<double>            threshold)
{
  std::vector<Moments> moments;
  bool                 isSigned = false;
  for (const MaskedImage & masked : images)
  {
    const double mass = moments.emplace_back(Weigh(cache, masked, threshold)).mass;
    isSigned = isSigned || (!threshold && Intensities(cache, *masked.image, masked.mask).WeighExcess(0, false).mass >
                                            NegligibleShare * mass);
  }

  std::vector<Coordinates> centres;
  for (const MaskedImage & masked : images)
  {
    const Moments & plain = moments[centres.size()];
    const Moments   weighed = isSigned ? WeighAgainstMean(cache, masked, plain) : plain;
    if (weighed.mass == 0)
    {
      FailForNoMass(Intensities(cache, *masked.image, masked.mask).FindRange(),
                    NameOf(inputs, *masked.image) + (masked.mask ? " inside its mask" : ""),
                    threshold);
    }
    centres.push_back(masked.image->grid.indexToPoint(weighed.centre));
  }
  return centres;
}
} // namespace itk::ocl::reg
