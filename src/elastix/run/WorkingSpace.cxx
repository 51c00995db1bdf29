// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/run/WorkingSpace.h"

#include "detail/itkOclDirectionCosines.h"
#include "detail/itkOclSeries.h"
#include "detail/itkOclTransformDescription.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::elx
{
namespace
{
std::vector<Coordinates>
ToPoints(const OclPointFile & file, const RegistrationImage & image)
{
  std::vector<Coordinates> points;
  for (const std::vector<double> & given : file.Points)
  {
    Coordinates point{};
    for (unsigned int axis = 0; axis < image.dimension; ++axis)
    {
      point[axis] = file.AreIndices ? std::floor(given[axis] + 0.5) : given[axis];
    }
    points.push_back(file.AreIndices ? image.grid.indexToPoint(point) : point);
  }
  return points;
}

void
SplitIntoFrames(RegistrationImage & image, const std::string & name)
{
  const SeriesGrid series(image.grid, image.dimension--, name);
  image.grid = series.frame;
  image.grid.region.size[reg::FrameAxis] = series.count;
  image.frameInterval = series.interval;
}

[[noreturn]] void
RefuseRequest(const std::string & causeAndCure)
{
  throw ExceptionObject("OclImaging", 0, "The registration " + causeAndCure, "");
}
} // namespace

void
RequireUsable(const RegistrationRequest & request)
{
  if (request.maps.empty() || request.fixed.empty() || request.moving.empty())
  {
    RefuseRequest("needs a fixed image, a moving image and a parameter map.");
  }

  const unsigned int dimension = request.fixed.front().dimension;
  for (const OclPointFile * file : { &request.fixedPoints, &request.movingPoints })
  {
    for (const std::vector<double> & point : file->Points)
    {
      if (point.size() != dimension ||
          !std::all_of(point.begin(), point.end(), [](double x) { return std::isfinite(x); }))
      {
        RefuseRequest("needs points with " + std::to_string(dimension) + " finite coordinates.");
      }
    }
  }
  if (request.initialChain && request.initialTransform)
  {
    RefuseRequest("takes an initial transform or an initial chain, but not both.");
  }
  const OclAnyTransform * const initial =
    request.initialChain ? request.initialChain->GetAnyTransform() : request.initialTransform.GetPointer();
  if (initial && initial->GetInputSpaceDimension() != dimension)
  {
    RefuseRequest("has " + std::to_string(dimension) + "D images, but its initial transform is " +
                  std::to_string(initial->GetInputSpaceDimension()) + "D.");
  }
}

reg::Inputs
ToWorkingSpace(const RegistrationRequest & request, bool usesDirectionCosines, bool isSeries)
{
  reg::Inputs inputs{ request.fixed, request.moving, request.fixedMasks, request.movingMasks };
  for (const auto & [name, image] : request.rigidityImages)
  {
    inputs.rigidityNames.push_back(name);
    inputs.rigidities.push_back(image);
  }
  for (auto * images : { &inputs.fixed, &inputs.moving, &inputs.fixedMasks, &inputs.movingMasks, &inputs.rigidities })
  {
    for (RegistrationImage & image : *images)
    {
      image.grid = usesDirectionCosines ? image.grid : ToWorkingGrid(image.grid, image.dimension);
      if (isSeries && image.dimension == request.fixed.front().dimension)
      {
        SplitIntoFrames(image, reg::NameOf(inputs, image));
      }
    }
  }
  reg::RequireUsable(inputs);
  if (isSeries && inputs.CountFrames() < 2)
  {
    RefuseRequest("takes the last axis of the images as time, and needs at least 2 frames along it.");
  }
  inputs.replacesOutliers = std::all_of(request.maps.begin(), request.maps.end(), [](const OclParameterMap & map) {
    return map.GetBool("ReplaceOutlierPixels", true);
  });
  inputs.fixedPoints = ToPoints(request.fixedPoints, inputs.fixed.front());
  inputs.movingPoints = ToPoints(request.movingPoints, inputs.moving.front());
  return inputs;
}

SeriesGrid
FindWorkingSeries(const RegistrationImage & image, bool usesDirectionCosines)
{
  return { usesDirectionCosines ? image.grid : ToWorkingGrid(image.grid, image.dimension),
           image.dimension,
           "the fixed image" };
}

reg::TransformResult
DescribeAsAffine(const OclAnyTransform & transform)
{
  const unsigned int dimension = transform.GetInputSpaceDimension();
  const Affine       map = DescribePointMap(DescribeAnyTransform(transform).stockMap, true, ScalarType::Float64).affine;
  std::vector<double> parameters;
  for (unsigned int row = 0; row < dimension; ++row)
  {
    parameters.insert(parameters.end(), map.matrix[row].begin(), map.matrix[row].begin() + dimension);
  }
  parameters.insert(parameters.end(), map.offset.begin(), map.offset.begin() + dimension);
  return { parameters, Coordinates{} };
}

TransformTree
DescribeAnyTransform(const OclAnyTransform & transform)
{
  return transform.GetInputSpaceDimension() == 2
           ? DescribeParts(dynamic_cast<const Transform<double, 2, 2> &>(transform))
           : DescribeParts(dynamic_cast<const Transform<double, 3, 3> &>(transform));
}

} // namespace itk::ocl::elx
