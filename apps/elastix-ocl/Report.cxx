// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Report.h"

#include "io/AnyTransformix.h"

#include <fmt/core.h>
#include <gd.h>
#include <gdfontmb.h>

#include <algorithm>
#include <cmath>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
constexpr int Side = 320;
constexpr int Gap = 12;
constexpr int TextHeight = 13;
constexpr int TitleHeight = 34;
constexpr int CurveHeight = 160;
constexpr int Square = Side / 8;

void
DrawText(gdImagePtr canvas, int left, int top, std::string text)
{
  gdImageString(canvas, gdFontGetMediumBold(), left, top, reinterpret_cast<unsigned char *>(text.data()), 0x282828);
}

/** Square pixels through the middle of the grid, along two of its axes. */
AnyGrid
SliceThrough(const AnyGrid & grid, std::size_t across, std::size_t down)
{
  const auto   length = [&grid](std::size_t axis) { return static_cast<double>(grid[axis].Size) * grid[axis].Spacing; };
  const double spacing = std::max(length(across), length(down)) / Side;
  AnyGrid      slice = grid;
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
  ConvertValues(
    image.GetBuffer(), { image.GetPixelFormat().Type, stride }, values.data(), { ScalarType::Float64 }, values.size());
  std::sort(values.begin(), values.end());
  const std::size_t tail =
    values[values.size() / 100] < values[values.size() - 1 - values.size() / 100] ? values.size() / 100 : 0;
  return { values[tail], values[values.size() - 1 - tail] };
}

std::vector<float>
GreysOn(const AnyGrid & slice, const AnyImage & image, const OclAnyTransform & transform)
{
  const auto [black, white] = FindWindow(image);
  OclParameterMap settings;
  settings.Set("ResampleInterpolator", { "FinalLinearInterpolator" });
  settings.SetNumbers("DefaultPixelValue", { std::isfinite(black) ? black : 0 });
  std::vector<float> greys(Side * Side);
  AnyTransformix(transform, slice, settings).ResampleImage(image, ScalarType::Float32).GetComponent(0, greys.data());
  for (float & grey : greys)
  {
    grey = white > black ? 255 * std::clamp((grey - black) / (white - black), 0.0, 1.0) : 0;
  }
  return greys;
}

/** The moving image's squares are tinted. The third axis points up. */
void
DrawCheckerboard(gdImagePtr                 canvas,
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
    gdImageSetPixel(
      canvas, left + x, top + (flips ? Side - 1 - y : y), gdTrueColor(channel(1), channel(0.9F), channel(0.7F)));
  }
}

/** Each level has its own images, and so its own scale. */
void
DrawCurve(gdImagePtr canvas, int left, int top, int width, const std::vector<double> & values)
{
  gdImageFilledRectangle(canvas, left, top, left + width - 1, top + CurveHeight - 1, 0xF0F2F6);
  if (values.empty())
  {
    return;
  }
  const double  least = *std::min_element(values.begin(), values.end());
  const double  most = *std::max_element(values.begin(), values.end());
  constexpr int margin = TextHeight + 4;
  const double  scale = most > least ? (CurveHeight - 2 * margin) / (most - least) : 0;
  const auto    x = [&](std::size_t i) { return left + static_cast<int>(i * (width - 1) / (values.size() - 1)); };
  const auto    y = [&](std::size_t i) { return top + margin + static_cast<int>((most - values[i]) * scale); };
  for (std::size_t i = 1; i < values.size(); ++i)
  {
    gdImageLine(canvas, x(i - 1), y(i - 1), x(i), y(i), 0x1E5AAA);
  }
  if (width >= 8 * gdFontGetMediumBold()->w)
  {
    DrawText(canvas, left + 3, top + 2, fmt::format("{:.3g}", most));
    DrawText(canvas, left + 3, top + CurveHeight - margin + 2, fmt::format("{:.3g}", least));
  }
}

AnyImage
ToColourImage(const gdImage & canvas)
{
  const std::size_t width = canvas.sx;
  const std::size_t height = canvas.sy;
  AnyImage image({ { width, 1, 0, { 1, 0 } }, { height, 1, 0, { 0, 1 } } }, { ScalarType::UInt8, 3, IOPixelEnum::RGB });
  for (std::size_t i = 0; i < image.GetSizeInBytes(); ++i)
  {
    image.GetBuffer()[i] = static_cast<std::byte>(canvas.tpixels[i / 3 / width][i / 3 % width] >> (16 - 8 * (i % 3)));
  }
  return image;
}
} // namespace

AnyImage
DrawReport(const AnyImage &                         fixed,
           const AnyImage &                         moving,
           const OclAnyTransform &                  transform,
           const std::vector<std::vector<double>> & curves)
{
  const unsigned int dimension = transform.GetInputSpaceDimension();
  const auto         identity = OclMakeIdentityTransform(dimension);

  // A volume has a row of three slices before and one after. A plane has the two side by side.
  const int     views = dimension == 2 ? 1 : 3;
  const int     width = Gap + (dimension == 2 ? 2 : 3) * (Side + Gap);
  const int     curvesTop = (dimension == 2 ? 1 : 2) * (TitleHeight + Side) + TitleHeight;
  const AnyGrid grid = DropFlatAxes(fixed.GetGrid(), dimension);
  const int     height = curvesTop + CurveHeight + Gap;

  const std::unique_ptr<gdImage, void (*)(gdImagePtr)> owner(gdImageCreateTrueColor(width, height), gdImageDestroy);
  gdImage * const                                      canvas = owner ? owner.get() : throw std::bad_alloc();
  gdImageFilledRectangle(canvas, 0, 0, width - 1, height - 1, 0xFFFFFF);
  for (int view = 0; view < views; ++view)
  {
    const AnyGrid            slice = SliceThrough(grid, view == 2 ? 1 : 0, view == 0 ? 1 : 2);
    const std::vector<float> fixedGreys = GreysOn(slice, fixed, *identity);
    for (const int after : { 0, 1 })
    {
      const int left = Gap + (dimension == 2 ? after : view) * (Side + Gap);
      const int top = TitleHeight + (dimension == 2 ? 0 : after * (TitleHeight + Side));
      DrawText(canvas, left, top - Gap / 2 - TextHeight, view > 0 ? "" : after ? "After" : "Before");
      DrawCheckerboard(canvas, left, top, fixedGreys, GreysOn(slice, moving, after ? transform : *identity), view > 0);
    }
  }

  DrawText(canvas, Gap, curvesTop - Gap / 2 - TextHeight, "Metric by level");
  const int pitch = (width - Gap) / static_cast<int>(curves.size());
  for (std::size_t level = 0; level < curves.size(); ++level)
  {
    DrawCurve(canvas, Gap + static_cast<int>(level) * pitch, curvesTop, std::max(pitch - Gap, 1), curves[level]);
  }
  return ToColourImage(*canvas);
}
} // namespace itk::ocl::apps
