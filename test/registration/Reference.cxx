// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Reference.h"

#include "detail/itkOclImageLayout.h"

#include "itkBSplineInterpolateImageFunction.h"

#include <numeric>

namespace test::registration
{
namespace
{
using Doubles = itk::Image<double, 3>;
using Values = std::vector<double>;

float
PixelOf(const ocl::RegistrationImage & image, const Coordinates & index)
{
  const ocl::Extent nearest{ std::lround(index[0]), std::lround(index[1]), std::lround(index[2]) };
  const ocl::Layout layout{ image.type, 1, image.dimension, image.grid.region };
  return layout.region.Contains({ nearest }) ? static_cast<const float *>(image.pixels)[layout.OffsetOf(nearest)] : NAN;
}

bool
IsIn(const std::vector<ocl::RegistrationImage> & masks, const Coordinates & point)
{
  return masks.empty() || PixelOf(masks.front(), masks.front().grid.pointToIndex(point)) > 0;
}

/** Calls the function with each index of the lattice that lies in the middle of the image. */
void
ForLattice(const ocl::Region & region, int step, const std::function<void(const Coordinates &)> & visit)
{
  const auto first = [&](int axis) { return (region.size[axis] - 1) % step / 2; };
  for (auto z = first(2); z < region.size[2]; z += step)
  {
    for (auto y = first(1); y < region.size[1]; y += step)
    {
      for (auto x = first(0); x < region.size[0]; x += step)
      {
        visit({ 1.0 * x, 1.0 * y, 1.0 * z });
      }
    }
  }
}

std::pair<double, double>
RangeInMask(const ocl::RegistrationImage & image, const std::vector<ocl::RegistrationImage> & masks)
{
  std::pair<double, double> range{ HUGE_VAL, -HUGE_VAL };
  ForLattice(image.grid.region, 1, [&](const Coordinates & index) {
    if (const double value = PixelOf(image, index); masks.empty() || IsIn(masks, image.grid.indexToPoint(index)))
    {
      range = { std::min(range.first, value), std::max(range.second, value) };
    }
  });
  return range;
}

double
BSplineKernel(int order, double x)
{
  return order == 0 ? x >= -0.5 && x < 0.5
                    : ((x + (order + 1) / 2.0) * BSplineKernel(order - 1, x + 0.5) +
                       ((order + 1) / 2.0 - x) * BSplineKernel(order - 1, x - 0.5)) /
                        order;
}

/** Each value's place among the bins. Past the range, it approaches the end of the margin. */
Values
PlacesOf(Values values, std::pair<double, double> range, int bins, int order)
{
  const double margin = 0.01 * (range.second - range.first);
  const int    padding = order / 2;
  const double span = bins - 1 - 2 * padding;
  const double slack = 0.001 * (range.second - range.first + 2 * margin) / span;
  for (double & value : values)
  {
    const double beyond = value - std::clamp(value, range.first, range.second);
    value += std::copysign(margin * -std::expm1(-std::abs(beyond) / margin), beyond) - beyond;
    value =
      padding + (value - range.first + margin + slack) * span / (range.second - range.first + 2 * (margin + slack));
  }
  return values;
}

double
EntropyOf(const Values & probabilities)
{
  return std::accumulate(probabilities.begin(), probabilities.end(), 0.0, [](double sum, double p) {
    return p > 0 ? sum - p * std::log(p) : sum;
  });
}

double
MutualInformation(bool                             isNormalized,
                  const OclParameterMap &          keys,
                  const ocl::RegistrationRequest & request,
                  const Values &                   fixed,
                  const Values &                   moving)
{
  const int    bins = keys.GetNumber("NumberOfHistogramBins", 32);
  const int    fixedOrder = keys.GetNumber("FixedKernelBSplineOrder", 0);
  const int    movingOrder = keys.GetNumber("MovingKernelBSplineOrder", 3);
  const Values rows = PlacesOf(fixed, RangeInMask(request.fixed.front(), request.fixedMasks), bins, fixedOrder);
  const Values columns = PlacesOf(moving, RangeInMask(request.moving.front(), request.movingMasks), bins, movingOrder);

  Values joint(bins * bins);
  Values byRow(bins);
  Values byColumn(bins);
  for (std::size_t sample = 0; sample < rows.size(); ++sample)
  {
    for (int row = std::max<int>(rows[sample] - 1, 0); row < std::min<int>(rows[sample] + 3, bins); ++row)
    {
      const double rowWeight = BSplineKernel(fixedOrder, rows[sample] - row) / rows.size();
      for (int column = std::max<int>(columns[sample] - 1, 0);
           column < std::min<int>(columns[sample] + 3, bins) && rowWeight > 0;
           ++column)
      {
        const double weight = rowWeight * BSplineKernel(movingOrder, columns[sample] - column);
        joint[row * bins + column] += weight;
        byRow[row] += weight;
        byColumn[column] += weight;
      }
    }
  }
  const double marginals = EntropyOf(byRow) + EntropyOf(byColumn);
  return isNormalized ? -marginals / EntropyOf(joint) : EntropyOf(joint) - marginals;
}

double
MeanProduct(const Values & one, const Values & other)
{
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0) / one.size();
}

double
Covariance(const Values & one, const Values & other)
{
  const Values ones(one.size(), 1);
  return MeanProduct(one, other) - MeanProduct(one, ones) * MeanProduct(other, ones);
}

double
BendingAt(const itk::OclAnyTransform & transform, const Coordinates & point)
{
  constexpr double   step = 2e-3;
  const unsigned int dimension = transform.GetInputSpaceDimension();
  double             energy = 0;
  for (unsigned int a = 0; a < dimension; ++a)
  {
    for (unsigned int b = 0; b <= a; ++b)
    {
      Coordinates curvature{};
      for (const auto & [alongA, alongB] : { std::pair(1, 1), std::pair(1, -1), std::pair(-1, 1), std::pair(-1, -1) })
      {
        Coordinates beside = point;
        beside[a] += alongA * step;
        beside[b] += alongB * step;
        const Coordinates mapped = Apply(transform, beside);
        for (unsigned int axis = 0; axis < dimension; ++axis)
        {
          curvature[axis] += alongA * alongB * mapped[axis] / (4 * step * step);
        }
      }
      energy += (a == b ? 1 : 2) * std::inner_product(curvature.begin(), curvature.end(), curvature.begin(), 0.0);
    }
  }
  return energy;
}

double
MeanDistance(const ocl::RegistrationRequest & request, const itk::OclAnyTransform & transform)
{
  double sum = 0;
  for (std::size_t pair = 0; pair < request.fixedPoints.Points.size(); ++pair)
  {
    Values from = request.fixedPoints.Points[pair];
    Values to = request.movingPoints.Points[pair];
    from.resize(3);
    to.resize(3);
    const Coordinates mapped = Apply(transform, { from[0], from[1], from[2] });
    sum += std::hypot(mapped[0] - to[0], mapped[1] - to[1], mapped[2] - to[2]);
  }
  return sum / request.fixedPoints.Points.size();
}
} // namespace

double
ReferenceValue(const std::string &                  metric,
               const OclParameterMap &              keys,
               const ocl::RegistrationRequest &     request,
               const std::vector<OclParameterMap> & transformMaps)
{
  const itk::OclTransformChain chain(transformMaps);
  const itk::OclAnyTransform & transform = *chain.GetAnyTransform();
  if (metric == "CorrespondingPointsEuclideanDistanceMetric")
  {
    return MeanDistance(request, transform);
  }

  const ocl::RegistrationImage & fixedImage = request.fixed.front();
  const ocl::RegistrationImage & movingImage = request.moving.front();
  const auto                     doubles = Doubles::New();
  doubles->SetRegions(ocl::ToImageRegion<3>(movingImage.grid.region));
  doubles->Allocate();
  std::copy_n(
    static_cast<const float *>(movingImage.pixels), movingImage.grid.region.PixelCount(), doubles->GetBufferPointer());
  const auto spline = itk::BSplineInterpolateImageFunction<Doubles>::New();
  spline->SetSplineOrder(keys.GetNumber("BSplineInterpolationOrder", 1));
  spline->SetInputImage(doubles);

  Values fixed;
  Values moving;
  Values bending;
  ForLattice(fixedImage.grid.region, 2, [&](const Coordinates & index) {
    const Coordinates point = fixedImage.grid.indexToPoint(index);
    const Coordinates mapped = Apply(transform, point);
    const Coordinates position = movingImage.grid.pointToIndex(mapped);
    if (!IsIn(request.fixedMasks, point) || !IsIn(request.movingMasks, mapped))
    {
      return;
    }
    if (metric == "TransformBendingEnergyPenalty")
    {
      bending.push_back(BendingAt(transform, point));
    }
    else if (!std::isnan(PixelOf(movingImage, position)))
    {
      fixed.push_back(PixelOf(fixedImage, index));
      moving.push_back(spline->EvaluateAtContinuousIndex(position.data()));
    }
  });

  if (metric == "TransformBendingEnergyPenalty")
  {
    return MeanProduct(bending, Values(bending.size(), 1));
  }
  if (metric == "AdvancedMeanSquares")
  {
    const auto [fixedLeast, fixedMost] = RangeInMask(fixedImage, request.fixedMasks);
    const auto [movingLeast, movingMost] = RangeInMask(movingImage, request.movingMasks);
    const double unit =
      keys.GetBool("UseNormalization", false) ? std::max(fixedMost - movingLeast, movingMost - fixedLeast) / 10 : 1;
    return (MeanProduct(fixed, fixed) - 2 * MeanProduct(fixed, moving) + MeanProduct(moving, moving)) / (unit * unit);
  }
  if (metric == "AdvancedNormalizedCorrelation")
  {
    return -Covariance(fixed, moving) / std::sqrt(Covariance(fixed, fixed) * Covariance(moving, moving));
  }
  return MutualInformation(metric == "NormalizedMutualInformation", keys, request, fixed, moving);
}
} // namespace test::registration
