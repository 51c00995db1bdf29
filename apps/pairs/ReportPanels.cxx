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
    const Coordinates index = m_Sampler.GetGrid().pointToIndex(point);
    if (!m_Sampler.Contains(index))
    {
      return 0;
    }
    const Coordinates values = m_Sampler.Interpolate(index);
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

/** Where the transform takes the pixels of a plane and of its margin. The first pixel inside the margin is (0, 0). */
class MappedPlane
{
public:
  MappedPlane(const ReportPlane & plane, const AnyImage & displacements)
    : m_Dimension(plane.Grid.size())
    , m_Grid(DescribeGrid(plane.Grid))
    , m_Vectors(reinterpret_cast<const float *>(displacements.GetBuffer()))
  {
    m_Steps.set_identity();
    for (std::size_t axis = 0; axis < m_Dimension; ++axis)
    {
      for (std::size_t row = 0; row < m_Dimension; ++row)
      {
        m_Steps(axis, row) = m_Grid.indexToPoint.matrix[row][axis];
      }
    }
    m_VolumeOfPixel = vnl_det(m_Steps);
    this->FindCells(plane);
  }

  Coordinates
  Before(int x, int y) const
  {
    return m_Grid.indexToPoint({ x + 1.0, y + 1.0, m_Dimension == 3 ? 1.0 : 0 });
  }

  Coordinates
  After(int x, int y) const
  {
    Coordinates point = this->Before(x, y);
    std::transform(point.begin(), point.begin() + m_Dimension, this->VectorAt(x, y), point.begin(), std::plus<>());
    return point;
  }

  double
  JacobianAt(int x, int y) const
  {
    return vnl_det(this->SlopesAt(x, y)) / m_VolumeOfPixel;
  }

  bool
  LiesOnGridLine(int x, int y) const
  {
    const auto cell = m_Cells.begin() + y * m_CellsInLine + x;
    return *cell != cell[1] || *cell != cell[m_CellsInLine];
  }

private:
  using Matrix = vnl_matrix_fixed<double, 3, 3>;

  const float *
  VectorAt(int x, int y) const
  {
    const Extent & size = m_Grid.region.size;
    return m_Vectors + (((m_Dimension == 3 ? size[1] : 0) + y + 1) * size[0] + x + 1) * m_Dimension;
  }

  /** Each row is the change of the mapped point for one pixel. */
  Matrix
  SlopesAt(int x, int y) const
  {
    const float * const vector = this->VectorAt(x, y);
    Matrix              slopes = m_Steps;
    std::size_t         stride = m_Dimension;
    for (std::size_t axis = 0; axis < m_Dimension; stride *= m_Grid.region.size[axis++])
    {
      for (std::size_t row = 0; row < m_Dimension; ++row)
      {
        slopes[axis][row] += (static_cast<double>((vector + stride)[row]) - (vector - stride)[row]) / 2;
      }
    }
    return slopes;
  }

  /** Grid lines follow the plane's mean axes in the moving image, which a scan's turn does not change. */
  void
  FindCells(const ReportPlane & plane)
  {
    Matrix meanSlopes(0.0);
    int    count = 0;
    for (int y = 0; y < plane.GetHeight(); y += GridPitch)
    {
      for (int x = 0; x < plane.GetWidth(); x += GridPitch, ++count)
      {
        meanSlopes += this->SlopesAt(x, y);
      }
    }
    const std::array directions{ meanSlopes.get_row(0) / static_cast<double>(count),
                                 meanSlopes.get_row(1) / static_cast<double>(count) };
    const std::array pitches{ GridPitch * directions[0].squared_magnitude(),
                              GridPitch * directions[1].squared_magnitude() };

    m_CellsInLine = plane.GetWidth() + 1;
    for (int y = 0; y <= plane.GetHeight(); ++y)
    {
      for (int x = 0; x < m_CellsInLine; ++x)
      {
        const Coordinates point = this->After(x, y);
        const auto        along = [&](int axis) {
          return std::floor(std::inner_product(directions[axis].begin(), directions[axis].end(), point.begin(), 0.0) /
                            pitches[axis]);
        };
        m_Cells.emplace_back(along(0), along(1));
      }
    }
  }

  std::size_t                            m_Dimension;
  Grid                                   m_Grid;
  const float *                          m_Vectors;
  Matrix                                 m_Steps; ///< The slopes of the identity.
  double                                 m_VolumeOfPixel{};
  std::vector<std::pair<double, double>> m_Cells;
  std::ptrdiff_t                         m_CellsInLine{};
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
      const Coordinates                            point = mapped.Before(x, y);
      const double                                 fixed = fixedAt(point);
      const double                                 warped = movingAt(mapped.After(x, y));
      const bool                                   showsMoving = (x / SquareSide + y / SquareSide) % 2 == 1;
      const std::array<Colour, PanelTitles.size()> colours{
        Overlay(fixed, movingAt(point)),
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
