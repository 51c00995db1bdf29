// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Checks.h"

#include "mapping/Voxels.h"
#include "registration/OptionError.h"
#include "registration/ReadableInputs.h"
#include "registration/dense/NothingToAlignError.h"
#include "runtime/Errors.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::dense
{
namespace
{
/** Each voxel of the dense stage looks at every landmark. */
constexpr std::size_t MostLandmarks = 10'000;
constexpr std::size_t MostChannels = 256;

void
RequireOneGrid(const std::string & role, const std::vector<RegistrationImage> & images)
{
  const RegistrationImage & first = images.front();
  for (const RegistrationImage & image : images)
  {
    const Affine shift = DifferenceOf(MapIndices(image.grid, Affine::Identity(), first.grid), Affine::Identity());
    Coordinates  corner{};
    std::copy_n(first.grid.region.size.begin(), first.dimension, corner.begin());
    if (image.grid.region != first.grid.region ||
        std::max(reg::DistanceBetween(shift({}), {}), reg::DistanceBetween(shift(corner), {})) > 0.01)
    {
      ThrowError("The " + role + " images lie on different grids. Resample them all to the grid of the first.");
    }
  }
  if (CountChannels(images) > MostChannels)
  {
    ThrowError("The " + role + " image has " + std::to_string(CountChannels(images)) + " channels. Choose at most " +
               std::to_string(MostChannels) + " of them.");
  }
  const Extent & size = first.grid.region.size;
  if (std::count_if(size.begin(), size.end(), [](std::int64_t side) { return side > 1; }) < first.dimension)
  {
    ThrowError("The " + role + " image is only one pixel thick along an axis. " +
               (first.dimension == 3 ? "Give two volumes, or two slices as 2D images." : "Give an image of a plane."));
  }
  if (*std::max_element(size.begin(), size.end()) > LongestBlockSide)
  {
    ThrowError("The " + role + " image has more than " + std::to_string(LongestBlockSide) +
               " pixels along an axis. Register a smaller copy, and apply the result to the original.");
  }
}

std::string
DescribeOutside(const std::string &       role,
                std::size_t               number,
                const Coordinates &       point,
                const RegistrationImage & image)
{
  return "The " + role + " landmark " + std::to_string(number + 1) + ", at " +
         reg::DescribePoint(point, image.dimension) + ", lies outside the " + role + " image, which reaches from " +
         reg::DescribeBounds(image.grid, image.dimension) + ". Give physical points in LPS.";
}

void
RequireUsableLandmarks(const DenseRequest & request)
{
  const std::size_t count = request.fixedLandmarks.size();
  if (count != request.movingLandmarks.size() || count > MostLandmarks)
  {
    ThrowError("There are " + std::to_string(count) + " fixed landmarks and " +
               std::to_string(request.movingLandmarks.size()) + " moving ones. Give the same number of each, at most " +
               std::to_string(MostLandmarks) + ".");
  }
  const auto requireInside = [](const std::string & role, const auto & points, const RegistrationImage & image) {
    for (std::size_t number = 0; number < points.size(); ++number)
    {
      const Coordinates index = image.grid.pointToIndex(points[number]);
      for (unsigned int axis = 0; axis < image.dimension; ++axis)
      {
        if (!(index[axis] >= -1 && index[axis] <= static_cast<double>(image.grid.region.size[axis])))
        {
          ThrowError(DescribeOutside(role, number, points[number], image));
        }
      }
    }
  };
  requireInside("fixed", request.fixedLandmarks, request.fixed.front());
  requireInside("moving", request.movingLandmarks, request.moving.front());
}
} // namespace

std::size_t
CountChannels(const std::vector<RegistrationImage> & images)
{
  return std::accumulate(images.begin(), images.end(), std::size_t{}, [](std::size_t sum, const auto & image) {
    return sum + image.components;
  });
}

DenseRequest
Prepare(const Job & job, DenseRequest request)
{
  RequireValid(request.options);
  const auto listOf = [](const std::optional<RegistrationImage> & mask) {
    return mask ? std::vector{ *mask } : std::vector<RegistrationImage>();
  };
  const reg::Inputs inputs = reg::WithReadableTypes(
    reg::WithFirstIndexZero({ request.fixed, request.moving, listOf(request.fixedMask), listOf(request.movingMask) }),
    job);
  request.fixed = inputs.fixed;
  request.moving = inputs.moving;
  for (const auto & [mask, list] :
       { std::pair(&request.fixedMask, &inputs.fixedMasks), std::pair(&request.movingMask, &inputs.movingMasks) })
  {
    if (!list->empty() && mask->emplace(list->front()).components != 1)
    {
      ThrowError("A mask has several components. Give a mask with one value for each pixel.");
    }
  }
  RequireOneGrid("fixed", request.fixed);
  RequireOneGrid("moving", request.moving);
  RequireUsableLandmarks(request);
  if (request.initialTransform && request.initialTransform->kind != TransformTree::Kind::Linear &&
      request.options.model != OclRegistrationModel::Dense)
  {
    ThrowError("A rigid or an affine model cannot start from a transform that is not linear. Use the dense model, or "
               "resample the moving image with that transform first.");
  }
  return request;
}

void
RequireInvertible(const Affine & start, unsigned int dimension)
{
  const double determinant = std::abs(DeterminantOf(start, dimension));
  if (!(determinant > 1e-15 && std::isfinite(determinant + reg::DistanceBetween(start.offset, {}))))
  {
    ThrowError("The initial transform flattens the image, or is not finite. Give one that can be inverted, or none.");
  }
}

void
RequireOverlap(const DenseRequest & request, double similarity)
{
  if (!(similarity > 1e-3))
  {
    throw NothingToAlignError(
      request.initialTransform
        ? "The images do not overlap under the initial transform. It must take fixed points to moving points; "
          "correct it, or leave it out to have a start searched for."
        : "The images have no detail where they overlap. Check the masks, and that the two images have their "
          "spacing in the same unit.");
  }
}
} // namespace itk::ocl::dense
