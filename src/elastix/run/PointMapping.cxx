// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclPointMapping.h"

#include "elastix/files/VtkPoints.h"
#include "elastix/run/Preimage.h"
#include "itkOclSeriesTransform.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace itk
{
namespace
{
/** Halves round up, as in ITK. */
std::int64_t
RoundIndex(double index)
{
  return static_cast<std::int64_t>(std::isnan(index) ? 0 : std::floor(std::clamp(index, -1e18, 1e18) + 0.5));
}

template <typename TValues>
std::string
FormatColumn(const std::string & name, const TValues & values)
{
  constexpr bool isWhole = std::is_integral_v<std::decay_t<decltype(values[0])>>;
  return fmt::format(
    isWhole ? "\t; {} = [ {} ]" : "\t; {} = [ {:.6f} ]", name, fmt::join(values.begin(), values.end(), " "));
}

template <unsigned int VDimension>
Index<VDimension>
NearestIndex(const ImageBase<VDimension> & grid, const Point<double, VDimension> & point)
{
  const auto        position = grid.template TransformPhysicalPointToContinuousIndex<double>(point);
  Index<VDimension> index;
  std::transform(position.begin(), position.end(), index.begin(), RoundIndex);
  return index;
}

/** A point of a point file, in both its forms. */
template <unsigned int VDimension>
struct InputPoint
{
  InputPoint(const OclPointFile & file, std::size_t number, const ImageBase<VDimension> & grid)
    : Number(number)
  {
    const std::vector<double> & values = file.Points[number];
    if (values.size() != VDimension)
    {
      throw OclFileError({}, 0, "the points and the transform differ in dimension");
    }
    if (file.AreIndices)
    {
      std::transform(values.begin(), values.end(), Pixel.begin(), RoundIndex);
      grid.TransformIndexToPhysicalPoint(Pixel, Position);
    }
    else
    {
      std::copy(values.begin(), values.end(), Position.begin());
      Pixel = NearestIndex(grid, Position);
    }
  }

  std::string
  FormatColumns(const Point<double, VDimension> & output, const ImageBase<VDimension> & fixed) const
  {
    // transformix keeps this column in float, which shows in its last digits.
    const Vector<float, VDimension> deformation = output - Position;
    return "Point\t" + std::to_string(Number) + FormatColumn("InputIndex", Pixel) +
           FormatColumn("InputPoint", Position) + FormatColumn("OutputIndexFixed", NearestIndex(fixed, output)) +
           FormatColumn("OutputPoint", output) + FormatColumn("Deformation", deformation);
  }

  std::size_t               Number;
  Index<VDimension>         Pixel;
  Point<double, VDimension> Position;
};
} // namespace

template <unsigned int VDimension>
auto
OclPointMapping<VDimension>::Invert(const TransformType & transform, const PointType & target) -> Preimage
{
  if constexpr (VDimension > 2)
  {
    if (const auto * const series = dynamic_cast<const OclSeriesTransform<VDimension> *>(&transform))
    {
      const auto found =
        OclPointMapping<VDimension - 1>::Invert(*series->GetFrameTransform(target[VDimension - 1]), target.data());
      Preimage preimage{ target, found.Residual };
      std::copy(found.Position.begin(), found.Position.end(), preimage.Position.begin());
      return preimage;
    }
  }
  const double roundOff = 1e-14 * (1 + target.GetVectorFromOrigin().GetNorm());
  const auto   map = [&transform](const PointType & point) { return transform.TransformPoint(point); };
  return ocl::elx::FindPreimage<VDimension>(map, target, target, roundOff);
}

template <unsigned int VDimension>
std::string
OclPointMapping<VDimension>::ListForward(const OclPointFile &  points,
                                         const TransformType & transform,
                                         const GridType &      fixed,
                                         const GridType *      moving)
{
  std::string text;
  for (std::size_t i = 0; i < points.Points.size(); ++i)
  {
    const InputPoint<VDimension> input(points, i, fixed);
    const PointType              output = transform.TransformPoint(input.Position);
    text += input.FormatColumns(output, fixed);
    text += (moving ? FormatColumn("OutputIndexMoving", NearestIndex(*moving, output)) : "") + '\n';
  }
  return text;
}

template <unsigned int VDimension>
auto
OclPointMapping<VDimension>::ListInverse(const OclPointFile &  points,
                                         const TransformType & transform,
                                         const GridType &      fixed,
                                         const GridType &      moving) -> InverseListing
{
  InverseListing listing;
  for (std::size_t i = 0; i < points.Points.size(); ++i)
  {
    const InputPoint<VDimension> input(points, i, moving);
    const Preimage               output = Invert(transform, input.Position);
    listing.Text += input.FormatColumns(output.Position, fixed);
    listing.Text += FormatColumn("Residual", std::array{ output.Residual }) + '\n';
    listing.Residuals.push_back(output.Residual);
  }
  return listing;
}

template <unsigned int VDimension>
std::string
OclPointMapping<VDimension>::MoveMesh(const std::filesystem::path & file, const TransformType & transform)
{
  if constexpr (VDimension > 3)
  {
    throw OclFileError(file,
                       0,
                       "a mesh has no time, so a series of volumes cannot move it; give its points in a text file, "
                       "with a time as the fourth coordinate");
  }
  else
  {
    const auto move = [&transform](ocl::elx::VtkPoint & point) {
      const PointType moved = transform.TransformPoint(PointType(point.data()));
      std::copy(moved.begin(), moved.end(), point.begin());
    };
    return ocl::elx::MoveVtkPoints(ocl::elx::ReadVtkFile(file), move, file);
  }
}

template class OclPointMapping<2>;
template class OclPointMapping<3>;
template class OclPointMapping<4>;
} // namespace itk
