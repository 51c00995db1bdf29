// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Report.h"

#include "Canvas.h"

#include "resampling/Geometry.h"
#include "resampling/ResampleImage.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace itk::ocl::apps
{
namespace
{
constexpr int            Side = 320;
constexpr int            Gap = 12;
constexpr int            TitleHeight = Canvas::TextHeight + 2 * Gap;
constexpr int            CurveHeight = 160;
constexpr int            Square = Side / 8;
constexpr Canvas::Colour Paper{ 255, 255, 255 };
constexpr Canvas::Colour Ink{ 40, 40, 40 };

/** Square pixels through the middle of the grid, along two of its axes. */
Grid
SliceThrough(const Grid & grid, std::size_t across, std::size_t down)
{
  const auto   length = [&grid](std::size_t axis) { return static_cast<double>(grid[axis].Size) * grid[axis].Spacing; };
  const double spacing = std::max(length(across), length(down)) / Side;
  Grid         slice = grid;
  for (std::size_t axis = 0; axis < grid.size(); ++axis)
  {
    const bool isShown = axis == across || axis == down;
    slice[axis].Size = isShown ? Side : 1;
    slice[axis].Spacing = spacing;
    const double shift = (length(axis) - grid[axis].Spacing - (isShown ? (Side - 1) * spacing : 0)) / 2;
    for (std::size_t row = 0; row < grid.size(); ++row)
    {
      slice[row].Origin += shift * grid[axis].Direction[row];
    }
  }
  return slice;
}

/** From the first to the last percentile of some thousands of pixels. */
std::array<double, 2>
FindWindow(const AnyImage & image)
{
  const std::size_t   stride = image.GetNumberOfPixels() / 20011 + 1;
  std::vector<double> values(image.GetNumberOfPixels() / stride);
  ConvertValues(image.GetBuffer(),
                { image.GetPixelFormat().Type, stride },
                values.data(),
                { ComponentType::Float64 },
                values.size());
  std::sort(values.begin(), values.end());
  const std::size_t tail =
    values[values.size() / 100] < values[values.size() - 1 - values.size() / 100] ? values.size() / 100 : 0;
  return { values[tail], values[values.size() - 1 - tail] };
}

std::vector<float>
GreysOn(const Grid & slice, const AnyImage & image, const OclAnyTransform & transform)
{
  const auto [black, white] = FindWindow(image);
  const Resampling   resampling{ DropFlatAxes(image.GetGrid(), slice.size()), slice, &transform, {}, black };
  std::vector<float> greys(Side * Side);
  ResampleImage(image, resampling, { ComponentType::Float32 }, slice).GetComponent(0, greys.data());
  for (float & grey : greys)
  {
    grey = white > black ? 255 * std::clamp((grey - black) / (white - black), 0.0, 1.0) : 0;
  }
  return greys;
}

/** The moving image's squares are tinted. The third axis points up. */
void
DrawCheckerboard(Canvas &                   canvas,
                 int                        left,
                 int                        top,
                 const std::vector<float> & fixed,
                 const std::vector<float> & moving,
                 bool                       flips)
{
  for (int pixel = 0; pixel < Side * Side; ++pixel)
  {
    const int   x = pixel % Side;
    const int   y = pixel / Side;
    const bool  isMoving = (x / Square + y / Square) % 2 == 1;
    const float grey = (isMoving ? moving : fixed)[pixel];
    const auto  channel = [&](float tint) { return static_cast<std::uint8_t>(grey * (isMoving ? tint : 1)); };
    canvas.Fill(left + x, top + (flips ? Side - 1 - y : y), 1, 1, { channel(1), channel(0.9F), channel(0.7F) });
  }
}

std::string
FormatLabel(double number)
{
  std::array<char, 32> text;
  return { text.data(), std::to_chars(text.begin(), text.end(), number, std::chars_format::general, 3).ptr };
}

/** Each level has its own images, and so its own scale. */
void
DrawCurve(Canvas & canvas, int left, int top, int width, const std::vector<double> & values)
{
  canvas.Fill(left, top, width, CurveHeight, { 240, 242, 246 });
  if (values.empty())
  {
    return;
  }
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  constexpr int margin = Canvas::TextHeight + 6;
  const double  scale = *most > *least ? (CurveHeight - 2 * margin) / (*most - *least) : 0;
  for (int x = 0; x < width; ++x)
  {
    const auto at = [&](int column) {
      return values.begin() + static_cast<std::ptrdiff_t>(column * (values.size() - 1) / width);
    };
    const auto [low, high] = std::minmax_element(at(x), at(x + 1) + 1);
    canvas.Fill(left + x,
                top + margin + static_cast<int>((*most - *high) * scale),
                1,
                1 + static_cast<int>((*high - *low) * scale),
                { 30, 90, 170 });
  }
  if (width >= 7 * Canvas::LetterWidth)
  {
    canvas.Write(left + 3, top + 3, FormatLabel(*most), Ink);
    canvas.Write(left + 3, top + CurveHeight - margin + 3, FormatLabel(*least), Ink);
  }
}
} // namespace

AnyImage
DrawReport(const AnyImage &                         fixed,
           const AnyImage &                         moving,
           const OclAnyTransform &                  transform,
           const std::vector<std::vector<double>> & curves)
{
  const unsigned int dimension = transform.GetInputSpaceDimension();
  const auto         identity =
    OclMakeTransform(dimension == 2 ? "TranslationTransform_double_2_2" : "TranslationTransform_double_3_3",
                     {},
                     std::vector<double>(dimension));

  // A volume has a row of three slices before and one after. A plane has the two side by side.
  const int  views = dimension == 2 ? 1 : 3;
  const int  width = Gap + (dimension == 2 ? 2 : 3) * (Side + Gap);
  const int  curvesTop = (dimension == 2 ? 1 : 2) * (TitleHeight + Side) + TitleHeight;
  const Grid grid = DropFlatAxes(fixed.GetGrid(), dimension);
  Canvas     canvas(width, curvesTop + CurveHeight + Gap, Paper);
  for (int view = 0; view < views; ++view)
  {
    const Grid               slice = SliceThrough(grid, view == 2 ? 1 : 0, view == 0 ? 1 : 2);
    const std::vector<float> fixedGreys = GreysOn(slice, fixed, *identity);
    for (const int after : { 0, 1 })
    {
      const int left = Gap + (dimension == 2 ? after : view) * (Side + Gap);
      const int top = TitleHeight + (dimension == 2 ? 0 : after * (TitleHeight + Side));
      canvas.Write(left, top - Gap / 2 - Canvas::TextHeight, view > 0 ? "" : after ? "AFTER" : "BEFORE", Ink);
      DrawCheckerboard(canvas, left, top, fixedGreys, GreysOn(slice, moving, after ? transform : *identity), view > 0);
    }
  }

  canvas.Write(Gap, curvesTop - Gap / 2 - Canvas::TextHeight, "METRIC BY LEVEL", Ink);
  const int pitch = (width - Gap) / static_cast<int>(curves.size());
  for (std::size_t level = 0; level < curves.size(); ++level)
  {
    DrawCurve(canvas, Gap + static_cast<int>(level) * pitch, curvesTop, std::max(pitch - Gap, 1), curves[level]);
  }
  return std::move(canvas).TakeImage();
}
} // namespace itk::ocl::apps
