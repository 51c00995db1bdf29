// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"

#include "detail/itkOclTransformDescription.h"

namespace test::registration
{
namespace
{
ocl::Affine
TurnAbout(unsigned int axis, double angle)
{
  ocl::Affine        turn = ocl::Affine::Identity();
  const unsigned int a = (axis + 1) % 3;
  const unsigned int b = (axis + 2) % 3;
  turn.matrix[a][a] = turn.matrix[b][b] = std::cos(angle);
  turn.matrix[b][a] = std::sin(angle);
  turn.matrix[a][b] = -std::sin(angle);
  return turn;
}
} // namespace

Picture::Picture(const std::vector<std::int64_t> & size, const Coordinates & spacing, double angle)
  : dimension(size.size())
{
  ocl::Affine outward;
  ocl::Affine inward;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    grid.region.size[axis] = size[axis];
    inward.matrix[axis][axis] = 1 / spacing[axis];
    inward.offset[axis] = (size[axis] - 1) / 2.0;
    outward.matrix[axis][axis] = spacing[axis];
    outward.offset[axis] = -spacing[axis] * inward.offset[axis];
  }
  const double tilt = dimension == 3 ? angle / 2 : 0;
  grid.indexToPoint = TurnAbout(2, angle).After(TurnAbout(0, tilt)).After(outward);
  grid.pointToIndex = inward.After(TurnAbout(0, -tilt)).After(TurnAbout(2, -angle));
  pixels.resize(grid.region.PixelCount());
}

Picture &
Picture::Fill(const std::function<double(const Coordinates &)> & valueAt)
{
  for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel)
  {
    pixels[pixel] = valueAt(PointOf(pixel));
  }
  return *this;
}

Picture &
Picture::Shift(const Coordinates & by)
{
  const auto identity = ocl::Affine::Identity().matrix;
  grid.indexToPoint = ocl::Affine{ identity, by }.After(grid.indexToPoint);
  grid.pointToIndex = grid.pointToIndex.After({ identity, { -by[0], -by[1], -by[2] } });
  return *this;
}

Coordinates
Picture::PointOf(std::int64_t pixel) const
{
  const ocl::Extent & size = grid.region.size;
  const std::int64_t  line = pixel / size[0];
  const std::int64_t  slice = line / size[1];
  return grid.indexToPoint({ 1.0 * (pixel % size[0]), 1.0 * (line % size[1]), 1.0 * slice });
}

double
Phantom(const Coordinates & point)
{
  const double x = point[0];
  const double y = point[1];
  const double z = point[2];
  const double texture = std::sin(0.31 * x + 0.11 * z + 1) * std::cos(0.27 * y - 0.07 * x) +
                         0.6 * std::sin(0.35 * z + 0.13 * y - 0.5) + 0.4 * std::cos(0.2 * x + 0.45 * y);
  return (110 + 45 * texture) * std::exp(-std::pow(x * x / 700 + y * y / 500 + z * z / 400, 2));
}

PointMap
Similarity(double angle, double scale, const Coordinates & shift)
{
  return [turn = TurnAbout(2, angle), scale, shift](const Coordinates & point) {
    const Coordinates turned = turn(point);
    return Coordinates{ scale * turned[0] + shift[0], scale * turned[1] + shift[1], scale * turned[2] + shift[2] };
  };
}

Coordinates
Apply(const itk::OclAnyTransform & transform, const Coordinates & point)
{
  using Planar = itk::Transform<double, 2, 2>;
  using Spatial = itk::Transform<double, 3, 3>;
  return transform.GetInputSpaceDimension() == 2
           ? ocl::ToCoordinates(static_cast<const Planar &>(transform).TransformPoint(ocl::ToPoint<double, 2>(point)))
           : ocl::ToCoordinates(static_cast<const Spatial &>(transform).TransformPoint(ocl::ToPoint<double, 3>(point)));
}

OclParameterMap
WithEntries(OclParameterMap map, const std::string & entries)
{
  const OclParameterMap given = OclParameterMap::Parse(entries);
  for (const OclParameterMap::Entry & entry : given.GetEntries())
  {
    map.Set(entry.Key, entry.Values);
  }
  return map;
}

OclParameterMap
Stage(const std::string & kind, const std::string & entries)
{
  OclParameterMap map = itk::OclDefaultParameterMap(kind, 2);
  map.Set("MaximumNumberOfIterations", { "150" });
  map.Set("NumberOfSpatialSamples", { "500" });
  map.Set("NumberOfSamplesForExactGradient", { "4000" });
  return WithEntries(map, entries);
}

Pair::Pair(unsigned int dimension, PointMap fixedToMoving)
  : truth(std::move(fixedToMoving))
  , fixed(dimension == 2 ? Picture({ 72, 61 }, { 1, 1.1 }, 0.3) : Picture({ 36, 31, 23 }, { 2, 2.1, 2.5 }, 0.3))
  , moving(dimension == 2 ? Picture({ 90, 80 }, { 0.9, 1 }, -0.2) : Picture({ 44, 40, 32 }, { 1.8, 1.9, 2 }, -0.2))
{
  fixed.Fill([this](const Coordinates & point) { return Phantom(truth(point)); });
  moving.Fill(Phantom);
}

double
Pair::ErrorOf(const itk::OclAnyTransform & transform) const
{
  double sum = 0;
  int    count = 0;
  for (std::size_t pixel = 0; pixel < fixed.pixels.size(); pixel += 7)
  {
    if (fixed.pixels[pixel] > 40)
    {
      const Coordinates found = Apply(transform, fixed.PointOf(pixel));
      const Coordinates wanted = truth(fixed.PointOf(pixel));
      sum += std::hypot(found[0] - wanted[0], found[1] - wanted[1], found[2] - wanted[2]);
      ++count;
    }
  }
  return sum / count;
}

double
Pair::ErrorOf(const ocl::RegistrationRequest & request) const
{
  ocl::Registrar registrar(request);
  EXPECT_EQ(registrar.GetWarnings(), std::vector<std::string>());
  registrar.Run();
  return ErrorOf(*registrar.GetTransform());
}

std::vector<double>
ParametersOf(const ocl::RegistrationRequest & request)
{
  ocl::Registrar registrar(request);
  registrar.Run();
  return registrar.GetTransformMaps().back().GetNumbers("TransformParameters");
}

std::vector<std::string>
WarningsOf(const ocl::RegistrationRequest & request)
{
  ocl::Registrar registrar(request);
  registrar.Run();
  return registrar.GetWarnings();
}

std::string
FailureOf(const ocl::RegistrationRequest & request)
{
  return test::ErrorOf([&] { ocl::Registrar(request).Run(); });
}
} // namespace test::registration
