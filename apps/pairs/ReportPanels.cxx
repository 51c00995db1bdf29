// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/ReportPanels.h"

#include "pairs/DescribeImage.h"
#include "pairs/Sampler.h"

#include "vnl/vnl_det.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
constexpr int SquareSide = 45;
constexpr int GridPitch = 12;

/** An image's brightness from 0 to 1, between its first percentile and its last. */
class Brightness
{
public:
  Brightness(const AnyImage & image, unsigned int dimension)
    : m_Sampler(image, dimension)
    , m_Channels(std::min(image.GetPixelFormat().Components, 3U))
  {
    const PixelFormat & format = image.GetPixelFormat();
    const std::size_t   stride = image.GetNumberOfPixels() / 20011 + 1;
    std::vector<double> sums(image.GetNumberOfPixels() / stride);
    std::vector<double> values(sums.size());
    for (unsigned int channel = 0; channel < m_Channels; ++channel)
    {
      ConvertValues(image.GetBuffer() + channel * SizeOf(format.Type),
                    { format.Type, stride * format.Components },
                    values.data(),
                    { ScalarType::Float64 },
                    values.size());
      std::transform(sums.begin(), sums.end(), values.begin(), sums.begin(), std::plus<>());
    }
    sums.erase(std::remove_if(sums.begin(), sums.end(), [](double sum) { return !std::isfinite(sum); }), sums.end());
    if (!sums.empty())
    {
      std::sort(sums.begin(), sums.end());
      const std::size_t tail = sums[sums.size() / 100] < sums.rbegin()[sums.size() / 100] ? sums.size() / 100 : 0;
      m_Black = sums[tail];
      m_White = sums.rbegin()[tail];
    }
  }

  double
  operator()(const Coordinates & point) const
  {
    if (!m_Sampler.Contains(point))
    {
      return 0;
    }
    const Coordinates values = m_Sampler.Interpolate(point);
    const double      share =
      (std::accumulate(values.begin(), values.begin() + m_Channels, 0.0) - m_Black) / (m_White - m_Black);
    return share > 0 ? std::min(share, 1.0) : 0;
  }

private:
  Sampler      m_Sampler;
  unsigned int m_Channels;
  double       m_Black{};
  double       m_White{};
};

/** Where the transform takes the pixels of a plane and of its margin. */
class MappedPlane
{
public:
  MappedPlane(const ReportPlane & plane, const AnyImage & displacements)
    : m_Dimension(plane.Grid.size())
    , m_Grid(DescribeGrid(plane.Grid))
    , m_Vectors(reinterpret_cast<const float *>(displacements.GetBuffer()))
  {
    // Grid lines follow the plane's mean axes in the moving image, which a scan's turn does not change.
    int count = 0;
    for (int y = 0; y < plane.GetHeight(); y += GridPitch)
    {
      for (int x = 0; x < plane.GetWidth(); x += GridPitch)
      {
        m_MeanSlopes += this->SlopesAt(x, y);
        ++count;
      }
    }
    m_MeanSlopes /= count;
  }

  /** The first pixel inside the margin is (0, 0, 0). */
  Coordinates
  Before(int x, int y, int z = 0) const
  {
    return m_Grid.indexToPoint({ x + 1.0, y + 1.0, m_Dimension == 3 ? z + 1.0 : 0 });
  }

  Coordinates
  After(int x, int y, int z = 0) const
  {
    const Extent &     size = m_Grid.region.size;
    const std::int64_t number = ((m_Dimension == 3 ? z + 1 : 0) * size[1] + y + 1) * size[0] + x + 1;
    Coordinates        point = this->Before(x, y, z);
    std::transform(
      point.begin(), point.begin() + m_Dimension, m_Vectors + number * m_Dimension, point.begin(), std::plus<>());
    return point;
  }

  double
  JacobianAt(int x, int y) const
  {
    Matrix steps;
    steps.set_identity();
    for (std::size_t row = 0; row < m_Dimension; ++row)
    {
      std::copy_n(m_Grid.indexToPoint.matrix[row].begin(), m_Dimension, steps[row]);
    }
    return vnl_det(this->SlopesAt(x, y)) / vnl_det(steps);
  }

  bool
  LiesOnGridLine(int x, int y) const
  {
    const auto cellOf = [&](int across, int down, unsigned int axis) {
      const auto direction = m_MeanSlopes.get_column(axis);
      return std::floor(dot_product(direction, vnl_vector_fixed<double, 3>(this->After(across, down).data())) /
                        (GridPitch * direction.squared_magnitude()));
    };
    const auto crosses = [&](unsigned int axis) {
      const double cell = cellOf(x, y, axis);
      return cell != cellOf(x + 1, y, axis) || cell != cellOf(x, y + 1, axis);
    };
    return crosses(0) || crosses(1);
  }

private:
  using Matrix = vnl_matrix_fixed<double, 3, 3>;

  /** Each column is the change of the mapped point for one pixel. */
  Matrix
  SlopesAt(int x, int y) const
  {
    Matrix slopes;
    slopes.set_identity();
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      std::array<int, 3> step{};
      step[axis] = 1;
      const Coordinates ahead = this->After(x + step[0], y + step[1], step[2]);
      const Coordinates behind = this->After(x - step[0], y - step[1], -step[2]);
      for (unsigned int row = 0; row < m_Dimension; ++row)
      {
        slopes(row, axis) = (ahead[row] - behind[row]) / 2;
      }
    }
    return slopes;
  }

  std::size_t   m_Dimension;
  Grid          m_Grid;
  const float * m_Vectors;
  Matrix        m_MeanSlopes{ 0.0 };
};

Colour
Overlay(double fixed, double moving)
{
  return MixColour(moving, fixed, moving);
}
} // namespace

Colour
ColourOfJacobian(double jacobian)
{
  if (!(jacobian > 0))
  {
    return FoldColour;
  }
  const double strength = std::min(std::abs(std::log2(jacobian)) / 2, 1.0);
  return jacobian < 1 ? MixColour(1 - 0.9 * strength, 1 - 0.7 * strength, 1 - 0.3 * strength)
                      : MixColour(1 - 0.3 * strength, 1 - 0.9 * strength, 1 - 0.85 * strength);
}

void
DrawPanels(Canvas &               canvas,
           int                    left,
           int                    top,
           int                    pitch,
           const ReportPlane &    plane,
           const AnyImage &       displacements,
           const ReportContents & contents)
{
  const MappedPlane mapped(plane, displacements);
  const Brightness  fixedAt(contents.Fixed, contents.Dimension);
  const Brightness  movingAt(contents.Moving, contents.Dimension);
  for (int y = 0; y < plane.GetHeight(); ++y)
  {
    for (int x = 0; x < plane.GetWidth(); ++x)
    {
      const double                                 fixed = fixedAt(mapped.Before(x, y));
      const double                                 warped = movingAt(mapped.After(x, y));
      const bool                                   showsMoving = (x / SquareSide + y / SquareSide) % 2 == 1;
      const std::array<Colour, PanelTitles.size()> colours{
        Overlay(fixed, movingAt(mapped.Before(x, y))),
        Overlay(fixed, warped),
        showsMoving ? MixColour(warped, 0.9 * warped, 0.7 * warped) : MixColour(fixed, fixed, fixed),
        mapped.LiesOnGridLine(x, y) ? 0x40D0FF : MixColour(0.6 * warped, 0.6 * warped, 0.6 * warped),
        ColourOfJacobian(mapped.JacobianAt(x, y))
      };
      for (std::size_t panel = 0; panel < colours.size(); ++panel)
      {
        canvas.SetPixel(left + static_cast<int>(panel) * pitch + x, top + y, colours[panel]);
      }
    }
  }
}
} // namespace itk::ocl::apps
