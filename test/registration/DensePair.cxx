// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/DensePair.h"

namespace test::registration
{
double
Specimen(const Coordinates & point)
{
  const auto [x, y, z, unused] = point;
  const double egg = x * x / 700 + y * y / (300 + 4 * x) + z * z / 230;
  const double lump = (std::pow(x - 6, 2) + std::pow(y - 16, 2) + std::pow(z - 3, 2)) / 60;
  const double detail = std::sin(0.5 * x + 2 * std::sin(0.21 * y + 0.1 * z)) +
                        std::sin(0.55 * y + 2 * std::cos(0.17 * x + 1) + 0.2 * z) +
                        std::sin(0.6 * z + 0.004 * x * x + 1.5 * std::sin(0.25 * y));
  return std::abs(x) > 40 ? 0 : (120 + 30 * detail) * std::exp(-std::pow(std::min(egg, lump), 6));
}

PointMap
Waves(unsigned int dimension, double amplitude)
{
  return [=](Coordinates point) {
    const Coordinates from = point;
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      point[axis] += amplitude * std::sin(0.16 * from[(axis + 1) % dimension] + axis);
    }
    return point;
  };
}

DenseOutcome::DenseOutcome(const ocl::DenseRequest & request)
{
  ocl::Job               job("test");
  const ocl::DenseResult result = ocl::RegisterDensely(job, request);
  for (const auto & [field, values] : { std::pair(&result.forward, &forward), std::pair(&result.inverse, &inverse) })
  {
    values->resize(field->vectors.ScalarCount());
    ocl::CopyToHost(job, field->vectors, values->data());
  }
  affine = result.affine;
  background = result.background;
  quality = result.quality;
}

DensePair::DensePair(unsigned int dimension, PointMap fixedToMoving)
  : truth(std::move(fixedToMoving))
  , fixed(dimension == 2 ? Picture({ 141, 110 }, { 0.5, 0.55 }, 0.2) : Picture({ 51, 44, 25 }, { 1.3, 1.3, 1.8 }, 0.2))
  , moving(dimension == 2 ? Picture({ 128, 131 }, { 0.55, 0.5 }, -0.1)
                          : Picture({ 48, 47, 33 }, { 1.4, 1.2, 1.3 }, -0.1))
{
  fixed.Fill([this](const Coordinates & point) { return Specimen(truth(point)); });
  moving.Fill(Specimen);
}

void
DensePair::MoveMoving(const ocl::Affine & motion)
{
  ocl::Affine back;
  for (unsigned int row = 0; row < 3; ++row)
  {
    for (unsigned int column = 0; column < 3; ++column)
    {
      back.matrix[row][column] = motion.matrix[column][row];
      back.offset[row] -= motion.matrix[column][row] * motion.offset[column];
    }
  }
  moving.grid.indexToPoint = motion.After(moving.grid.indexToPoint);
  moving.grid.pointToIndex = moving.grid.pointToIndex.After(back);
  truth = [motion, before = truth](const Coordinates & point) { return motion(before(point)); };
}

double
DensePair::ErrorOf(const DenseOutcome & outcome, const std::function<bool(const Coordinates &)> & counts) const
{
  double sum = 0;
  double count = 0;
  for (std::int64_t pixel = 0; pixel < fixed.grid.region.PixelCount(); ++pixel)
  {
    const Coordinates point = fixed.PointOf(pixel);
    if (fixed.pixels[pixel] > 40 && (!counts || counts(point)))
    {
      Coordinates miss = truth(point);
      for (unsigned int axis = 0; axis < fixed.dimension; ++axis)
      {
        miss[axis] -= point[axis] + outcome.forward[pixel * fixed.dimension + axis];
      }
      sum += std::hypot(miss[0], miss[1], miss[2]);
      ++count;
    }
  }
  return sum / count;
}

std::string
FailureOf(const ocl::DenseRequest & request)
try
{
  const DenseOutcome outcome(request);
  return "It has not failed.";
}
catch (const itk::ExceptionObject & error)
{
  return error.GetDescription();
}
} // namespace test::registration
