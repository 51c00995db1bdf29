// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Images.h"

#include "io/ReadImage.h"
#include "io/WriteImage.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace itk::ocl::elastix_test
{
namespace
{
Numbers
GeometryOf(const AnyGrid & grid)
{
  Numbers numbers;
  for (const io::Axis & axis : grid)
  {
    numbers.insert(numbers.end(), { static_cast<double>(axis.Size), axis.Spacing, axis.Origin });
    numbers.insert(numbers.end(), axis.Direction.begin(), axis.Direction.end());
  }
  return numbers;
}
} // namespace

AnyGrid
ObliqueGrid(unsigned int dimension, double angle)
{
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  if (dimension == 2)
  {
    return { { 37, 1.1, 100, { c, s } }, { 29, 1.3, -50, { -s, c } } };
  }
  return { { 23, 1.1, 100, { c, s * c, s * s } },
           { 19, 1.3, -50, { -s, c * c, c * s } },
           { 13, 2.1, 30, { 0, -s, c } } };
}

Numbers
Noise(std::size_t count, double amplitude)
{
  std::mt19937 random(count);
  Numbers      values(count);
  std::generate(values.begin(), values.end(), [&] { return amplitude * (std::ldexp(random(), -31) - 1); });
  return values;
}

void
SaveImage(const fs::path & file, const AnyGrid & grid, const io::PixelFormat & format, const Numbers & values)
{
  AnyImage image(grid, format);
  ASSERT_EQ(values.size(), image.GetNumberOfPixels() * format.Components);
  io::ConvertValues(values.data(), { ScalarType::Float64 }, image.GetBuffer(), { format.Type }, values.size());
  io::WriteImage(image, file, {});
}

void
SaveNoise(const fs::path & file, const AnyGrid & grid, const io::PixelFormat & format, double amplitude)
{
  SaveImage(file, grid, format, Noise(AnyImage(grid, format).GetNumberOfPixels() * format.Components, amplitude));
}

Numbers
ValuesOf(const AnyImage & image)
{
  const io::PixelFormat & format = image.GetPixelFormat();
  Numbers                 values(image.GetNumberOfPixels() * format.Components);
  io::ConvertValues(image.GetBuffer(), { format.Type }, values.data(), { ScalarType::Float64 }, values.size());
  return values;
}

Numbers
ValuesOf(const fs::path & file)
{
  return ValuesOf(io::ReadImage(file));
}

double
RangeOf(const Numbers & values)
{
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  return std::max({ *most - *least, *most, -*least });
}

::testing::AssertionResult
Match(const fs::path &                         actual,
      const fs::path &                         expected,
      double                                   tolerance,
      const std::function<bool(std::size_t)> & isTie)
{
  const AnyImage a = io::ReadImage(actual);
  const AnyImage b = io::ReadImage(expected);
  const auto     components = a.GetPixelFormat().Components;
  if (a.GetPixelFormat().Type != b.GetPixelFormat().Type || components != b.GetPixelFormat().Components)
  {
    return ::testing::AssertionFailure() << actual << " has another pixel format";
  }
  const Numbers geometry = GeometryOf(a.GetGrid());
  const Numbers wanted = GeometryOf(b.GetGrid());
  // NIfTI keeps geometry in float.
  const auto isNear = [](double x, double y) { return std::abs(x - y) <= 1e-6 * std::max(1.0, std::abs(y)); };
  if (!std::equal(geometry.begin(), geometry.end(), wanted.begin(), wanted.end(), isNear))
  {
    return ::testing::AssertionFailure() << actual << " has the geometry " << ::testing::PrintToString(geometry)
                                         << ", not " << ::testing::PrintToString(wanted);
  }
  const Numbers x = ValuesOf(a);
  const Numbers y = ValuesOf(b);
  for (std::size_t i = 0; i < x.size(); ++i)
  {
    if (!(std::abs(x[i] - y[i]) <= tolerance) && !(isTie && isTie(i / components)))
    {
      return ::testing::AssertionFailure()
             << actual << ": value " << i << " is " << x[i] << ", not " << y[i] << " within " << tolerance;
    }
  }
  return ::testing::AssertionSuccess();
}
} // namespace itk::ocl::elastix_test
