// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "MotionReport.h"

#include "NumberTable.h"
#include "io/Warnings.h"
#include "pairs/Canvas.h"
#include "registration/Poses.h"

#include "itkMath.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
constexpr int PlotLeft = 100;
constexpr int PlotWidth = 860;
constexpr int PlotHeight = 170;
constexpr int PanelHeight = PlotHeight + 60;

template <typename TColumns>
void
DrawPanel(Canvas & canvas, int number, const std::string & title, const TColumns & columns)
{
  const int top = number * PanelHeight + 32;
  double    least = 0;
  double    most = 0;
  for (const auto & column : columns)
  {
    least = std::min(least, *std::min_element(column.values.begin(), column.values.end()));
    most = std::max(most, *std::max_element(column.values.begin(), column.values.end()));
  }
  most = most > least ? most : 1;
  const std::size_t last = columns.front().values.size() - 1;
  const auto        xOf = [last](std::size_t frame) { return PlotLeft + static_cast<int>(frame * PlotWidth / last); };
  const auto yOf = [&](double value) { return top + static_cast<int>((most - value) / (most - least) * PlotHeight); };

  canvas.FillBox(PlotLeft, top, PlotWidth + 1, PlotHeight + 1, 0xF4F4F4);
  canvas.DrawLine(PlotLeft, yOf(0), PlotLeft + PlotWidth, yOf(0), 0xB0B0B0);
  canvas.DrawText(PlotLeft, top - 22, title);
  canvas.DrawText(0, top, fmt::format("{:10.3g}", most));
  canvas.DrawText(0, top + PlotHeight - Canvas::LetterHeight, fmt::format("{:10.3g}", least));
  canvas.DrawText(PlotLeft, top + PlotHeight + 4, "frame 0");
  canvas.DrawText(PlotLeft + PlotWidth - 10 * Canvas::LetterWidth, top + PlotHeight + 4, fmt::format("{:10}", last));

  constexpr std::array<Colour, 3> colours{ 0x0072B2, 0xD55E00, 0x009E73 };
  for (std::size_t curve = 0; curve < columns.size(); ++curve)
  {
    const auto & [name, values] = columns[curve];
    if (columns.size() > 1)
    {
      canvas.DrawText(
        PlotLeft + PlotWidth - 90 * static_cast<int>(columns.size() - curve), top - 22, name, colours.at(curve));
    }
    for (std::size_t frame = 0; frame < last; ++frame)
    {
      canvas.DrawLine(xOf(frame), yOf(values[frame]), xOf(frame + 1), yOf(values[frame + 1]), colours.at(curve));
    }
  }
}
} // namespace

MotionReport::MotionReport(const motion::Series &                   series,
                           const std::vector<motion::FrameMotion> & motions,
                           double                                   radius)
{
  const unsigned int firstPole = series.dimension == 2 ? 2 : 0;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    if (axis < series.dimension)
    {
      m_Shifts.push_back({ std::string("trans_") + "xyz"[axis] });
    }
    if (axis >= firstPole)
    {
      m_Turns.push_back({ std::string("rot_") + "xyz"[axis] });
    }
  }

  const Coordinates centre = reg::CentreOf(series.grid);
  for (const auto & [map, misfit] : motions)
  {
    const Coordinates moved = map(centre);
    const Coordinates angles = reg::AnglesOf(reg::RigidPartOf(map, centre, series.dimension), series.dimension);
    const auto        append = [](Column & column, double value) {
      const double change = column.values.empty() ? 0 : value - column.values.back();
      column.values.push_back(value);
      return change;
    };
    double displacement = 0;
    for (unsigned int axis = 0; axis < series.dimension; ++axis)
    {
      displacement += std::abs(append(m_Shifts[axis], moved[axis] - centre[axis]));
    }
    for (unsigned int axis = firstPole; axis < 3; ++axis)
    {
      displacement += radius * std::abs(std::remainder(append(m_Turns[axis - firstPole], angles[axis]), Math::twopi));
    }
    m_Displacement.values.push_back(displacement);
    m_Misfit.values.push_back(misfit);
  }
}

std::string
MotionReport::FormatCsv() const
{
  NumberTable table{ { "frame" } };
  for (std::size_t frame = 0; frame < m_Misfit.values.size(); ++frame)
  {
    table.Rows.push_back({ static_cast<std::int64_t>(frame) });
  }
  for (const std::vector<Column> & columns : { m_Shifts, m_Turns, std::vector{ m_Displacement, m_Misfit } })
  {
    for (const auto & [name, values] : columns)
    {
      table.Columns.push_back(name);
      for (std::size_t frame = 0; frame < values.size(); ++frame)
      {
        table.Rows[frame].emplace_back(values[frame]);
      }
    }
  }
  return table.Format(true);
}

AnyImage
MotionReport::Draw() const
{
  Canvas canvas(PlotLeft + PlotWidth + 20, 3 * PanelHeight);
  DrawPanel(canvas, 0, "Shift of the centre", m_Shifts);
  DrawPanel(canvas, 1, "Rotation, in radians", m_Turns);
  DrawPanel(canvas, 2, "Framewise displacement", std::vector{ m_Displacement });
  return canvas.ToImage();
}

std::string
MotionReport::Summarize() const
{
  const std::vector<double> & values = m_Displacement.values;
  const auto                  greatest = std::max_element(values.begin(), values.end());
  return fmt::format("Framewise displacement of {} frames: {:.3g} on average, and {:.3g} at most, into frame {}.",
                     values.size(),
                     std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size() - 1),
                     *greatest,
                     greatest - values.begin());
}

void
MotionReport::WarnOfMisfits() const
{
  const std::vector<double> & values = m_Misfit.values;
  const auto                  isBad = [](double misfit) { return !motion::FrameMotion{ {}, misfit }.Fits(); };
  if (const auto count = std::count_if(values.begin(), values.end(), isBad); count > 0)
  {
    Warn(fmt::format("{} of {} frames, from frame {} on, differ much from the reference even when aligned, so their "
                     "motion may be wrong; "
                     "see the column misfit, and look at those frames",
                     count,
                     values.size(),
                     std::find_if(values.begin(), values.end(), isBad) - values.begin()));
  }
}
} // namespace itk::ocl::apps
