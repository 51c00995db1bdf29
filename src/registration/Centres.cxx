// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Centres.h"

#include "detail/itkOclStatisticsOps.h"
#include "registration/Masks.h"

#include <cmath>

namespace itk::ocl::reg
{
Coordinates
FindGeometricalCentre(ImageCache & cache, const RegistrationImage & image, const RegistrationImage * mask)
{
  const Grid & grid = mask ? mask->grid : image.grid;
  const Region bounds = mask ? ComputeMoments(cache.GetJob(), cache.SourceOf(*mask)).bounds : grid.region;
  const Region box = bounds.PixelCount() > 0 ? bounds : grid.region;
  Coordinates  middle{};
  for (unsigned int axis = 0; axis < image.dimension; ++axis)
  {
    middle[axis] = static_cast<double>(box.index[axis] + box.End(axis) - 1) / 2;
  }
  return grid.indexToPoint(middle);
}

std::optional<Coordinates>
FindCentreOfGravity(ImageCache &              cache,
                    const RegistrationImage & image,
                    const RegistrationImage * mask,
                    std::optional<double>     threshold)
{
  Passes weights = cache.FirstPassesOf(image);
  if (mask || threshold)
  {
    weights.push_back(DeviceMask(cache, mask, image.grid).Apply(image.GetLayout(), 0, threshold));
  }
  const Moments moments = ComputeMoments(cache.GetJob(), cache.SourceOf(image), MomentOrder::First, weights);
  return moments.mass != 0 && std::isfinite(moments.mass) ? std::optional(image.grid.indexToPoint(moments.centre))
                                                          : std::nullopt;
}
} // namespace itk::ocl::reg
