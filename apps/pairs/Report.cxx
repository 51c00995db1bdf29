// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/Report.h"

#include "pairs/ReportPanels.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <future>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
constexpr int Gap = 12;
constexpr int LineHeight = Canvas::LetterHeight + 7;
constexpr int LegendHeight = 3 * LineHeight;
constexpr int CurveHeight = 160;
constexpr int Panels = PanelTitles.size();

std::vector<std::string>
ListHeadLines(const ReportContents & contents, std::size_t letters)
{
  std::vector<std::string> lines{ "Fixed:  " + FitText(contents.FixedName, letters - 8),
                                  "Moving: " + FitText(contents.MovingName, letters - 8) };
  for (std::string note : contents.Notes)
  {
    while (note.size() > letters)
    {
      const std::size_t end = std::min(note.rfind(' ', letters), letters);
      lines.push_back(note.substr(0, end));
      note.erase(0, end + 1);
    }
    lines.push_back(note);
  }
  return lines;
}

void
DrawSides(Canvas & canvas, int left, int top, const ReportPlane & plane)
{
  // In halves of the width and the height.
  constexpr std::array<std::array<int, 2>, 4> places{ { { 0, 1 }, { 2, 1 }, { 1, 0 }, { 1, 2 } } };
  for (std::size_t side = 0; side < places.size(); ++side)
  {
    const int width = static_cast<int>(plane.Sides[side].size()) * Canvas::LetterWidth + 4;
    const int x = left + places[side][0] * (plane.GetWidth() - width) / 2;
    const int y = top + places[side][1] * (plane.GetHeight() - Canvas::LetterHeight) / 2;
    canvas.FillBox(x, y, width, Canvas::LetterHeight, 0);
    canvas.DrawText(x + 2, y, plane.Sides[side], 0xFFFFFF);
  }
}

void
DrawLegend(Canvas & canvas, int top, int pitch)
{
  const auto drawKey = [&](int panel, int line, Colour colour, const std::string & text) {
    canvas.FillBox(Gap + panel * pitch, top + line * LineHeight, Canvas::LetterHeight, Canvas::LetterHeight, colour);
    canvas.DrawText(Gap + panel * pitch + LineHeight, top + line * LineHeight, text);
  };
  for (const int panel : { 0, 1 })
  {
    drawKey(panel, 0, MixColour(0, 0.8, 0), "Fixed");
    drawKey(panel, 1, MixColour(0.8, 0, 0.8), "Moving");
    drawKey(panel, 2, MixColour(0.7, 0.7, 0.7), "The two agree");
  }
  drawKey(2, 0, MixColour(0.7, 0.7, 0.7), "Fixed");
  drawKey(2, 1, MixColour(0.8, 0.72, 0.56), "Moving");
  drawKey(3, 0, 0x40D0FF, "Straight in the moving image");
  drawKey(3, 2, FoldColour, "Jacobian of 0 or less: a fold");

  const int left = Gap + (Panels - 1) * pitch;
  const int width = pitch - Gap;
  for (int x = 0; x < width; ++x)
  {
    canvas.FillBox(left + x, top, 1, Canvas::LetterHeight, ColourOfJacobian(std::exp2(4.0 * x / (width - 1) - 2)));
  }
  for (int mark = 0; mark <= 4; ++mark)
  {
    const std::string text = fmt::format("{}", std::exp2(mark - 2));
    canvas.DrawText(
      left + mark * (width - static_cast<int>(text.size()) * Canvas::LetterWidth) / 4, top + LineHeight, text);
  }
  canvas.DrawText(left, top + 2 * LineHeight, "Size in moving / size in fixed");
}

/** Each level has its own images, and so its own scale. */
void
DrawCurve(Canvas & canvas, int left, int top, int width, const std::vector<double> & values)
{
  canvas.FillBox(left, top, width, CurveHeight, 0xF0F2F6);
  if (values.empty())
  {
    return;
  }
  const double  least = *std::min_element(values.begin(), values.end());
  const double  most = *std::max_element(values.begin(), values.end());
  constexpr int margin = Canvas::LetterHeight + 4;
  const double  scale = most > least ? (CurveHeight - 2 * margin) / (most - least) : 0;
  const auto    x = [&](std::size_t i) { return left + static_cast<int>(i * (width - 1) / (values.size() - 1)); };
  const auto    y = [&](std::size_t i) { return top + margin + static_cast<int>((most - values[i]) * scale); };
  for (std::size_t i = 1; i < values.size(); ++i)
  {
    canvas.DrawLine(x(i - 1), y(i - 1), x(i), y(i), 0x1E5AAA);
  }
  if (width >= 8 * Canvas::LetterWidth)
  {
    canvas.DrawText(left + 3, top + 2, fmt::format("{:.3g}", most));
    canvas.DrawText(left + 3, top + CurveHeight - margin + 2, fmt::format("{:.3g}", least));
  }
}
} // namespace

AnyImage
DrawReport(const ReportContents & contents)
{
  const int                      side = contents.Dimension == 2 ? 540 : 380;
  const int                      pitch = side + Gap;
  const int                      width = Gap + Panels * pitch;
  const std::vector<ReportPlane> planes =
    ChoosePlanes(DropFlatAxes(contents.Fixed.GetGrid(), contents.Dimension), side);
  const std::vector<std::string> lines = ListHeadLines(contents, (width - 2 * Gap) / Canvas::LetterWidth);

  const int        titlesTop = 2 * Gap + static_cast<int>(lines.size()) * LineHeight;
  std::vector<int> tops{ titlesTop + LineHeight };
  for (const ReportPlane & plane : planes)
  {
    tops.push_back(tops.back() + plane.GetHeight() + Gap);
  }
  const int curvesTop = tops.back() + LegendHeight + Gap + LineHeight;
  Canvas    canvas(width, contents.Curves.empty() ? curvesTop - LineHeight : curvesTop + CurveHeight + Gap);

  std::vector<std::future<void>> drawings;
  for (std::size_t row = 0; row < planes.size(); ++row)
  {
    drawings.push_back(
      std::async(std::launch::async, [&, row, displacements = contents.SampleDisplacements(planes[row].Grid)] {
        DrawPanels(canvas, Gap, tops[row], pitch, planes[row], displacements, contents);
      }));
  }
  std::for_each(drawings.begin(), drawings.end(), [](std::future<void> & drawing) { drawing.get(); });

  for (std::size_t line = 0; line < lines.size(); ++line)
  {
    canvas.DrawText(Gap, Gap + static_cast<int>(line) * LineHeight, lines[line]);
  }
  for (int panel = 0; panel < Panels; ++panel)
  {
    canvas.DrawText(Gap + panel * pitch, titlesTop, PanelTitles[panel]);
    for (std::size_t row = 0; row < planes.size(); ++row)
    {
      DrawSides(canvas, Gap + panel * pitch, tops[row], planes[row]);
    }
  }
  DrawLegend(canvas, tops.back(), pitch);
  for (std::size_t level = 0; level < contents.Curves.size(); ++level)
  {
    const int curvePitch = (width - Gap) / static_cast<int>(contents.Curves.size());
    DrawCurve(canvas,
              Gap + static_cast<int>(level) * curvePitch,
              curvesTop,
              std::max(curvePitch - Gap, 1),
              contents.Curves[level]);
  }
  canvas.DrawText(Gap, curvesTop - LineHeight, contents.Curves.empty() ? "" : "Metric by level");
  return canvas.ToImage();
}
} // namespace itk::ocl::apps
