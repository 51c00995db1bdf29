// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclPointMapping.h"

#include "elastix/files/TextFile.h"
#include "elastix/files/VtkPoints.h"

#include "vnl/vnl_inverse.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace itk
{
namespace
{
/** Newton's step from `position`, whose image falls short of the target by `miss`. Zero where there is no way to go. */
template <unsigned int VDimension>
Vector<double, VDimension>
NewtonStep(const Transform<double, VDimension, VDimension> & transform,
           const Point<double, VDimension> &                 position,
           const Vector<double, VDimension> &                miss)
{
  // Differences, because ITK's B-spline transform has no derivative with respect to position.
  const double reach = 1e-3 * miss.GetNorm() + 1e-9 * position.GetVectorFromOrigin().GetNorm();
  Matrix<double, VDimension, VDimension> jacobian;
  for (unsigned int column = 0; column < VDimension; ++column)
  {
    Vector<double, VDimension> offset(0.0);
    offset[column] = reach;
    const auto change = transform.TransformPoint(position + offset) - transform.TransformPoint(position - offset);
    for (unsigned int row = 0; row < VDimension; ++row)
    {
      jacobian(row, column) = change[row] / (2 * reach);
    }
  }
  const bool isRegular = std::isnormal(vnl_det(jacobian.GetVnlMatrix()));
  const auto step = isRegular ? decltype(jacobian)(vnl_inverse(jacobian.GetVnlMatrix())) * miss : miss;
  return step.GetNorm() < OclFileLimits::Magnitude ? step : Vector<double, VDimension>(0.0);
}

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
  constexpr int iterations = 100;
  constexpr int halvings = 8;
  const double  roundOff = 1e-14 * (1 + target.GetVectorFromOrigin().GetNorm());
  const auto    evaluate = [&](const PointType & position) {
    return Preimage{ position, transform.TransformPoint(position).EuclideanDistanceTo(target) };
  };

  Preimage current = evaluate(target);
  Preimage best = current;
  for (int i = 0; i < iterations && best.Residual > roundOff && current.Residual < OclFileLimits::Magnitude; ++i)
  {
    const auto     step = NewtonStep(transform, current.Position, target - transform.TransformPoint(current.Position));
    const Preimage whole = evaluate(current.Position + step);
    Preimage       next = whole;
    for (int halved = 1; halved <= halvings && next.Residual >= current.Residual; ++halved)
    {
      next = evaluate(current.Position + step / (1 << halved));
    }
    // When no step helps, the whole one may still cross a fold, or the jump at the edge of a B-spline's grid.
    current = next.Residual < current.Residual ? next : whole;
    best = current.Residual < best.Residual ? current : best;
  }
  return best;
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
  const auto move = [&transform](ocl::elx::VtkPoint & point) {
    const PointType moved = transform.TransformPoint(PointType(point.data()));
    std::copy(moved.begin(), moved.end(), point.begin());
  };
  return ocl::elx::MoveVtkPoints(ocl::elx::ReadBytes(file, OclFileLimits::TextBytes), move, file);
}

template class OclPointMapping<2>;
template class OclPointMapping<3>;
} // namespace itk
