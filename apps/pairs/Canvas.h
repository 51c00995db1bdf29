// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_Canvas_h
#define OclImaging_apps_pairs_Canvas_h

#include "io/AnyImage.h"

#include <string>

struct gdImageStruct;

namespace itk::ocl::apps
{
/** As 0xRRGGBB. */
using Colour = int;

/** Each part is from 0 to 1. */
Colour
MixColour(double red, double green, double blue);

/** A white picture to draw on. */
class Canvas
{
public:
  static constexpr int LetterWidth = 9;
  static constexpr int LetterHeight = 15;

  Canvas(int width, int height);

  /** Threads may set different pixels at once. */
  void
  SetPixel(int x, int y, Colour colour);

  void
  FillBox(int left, int top, int width, int height, Colour colour);

  void
  DrawLine(int fromX, int fromY, int toX, int toY, Colour colour);

  /** The text is ASCII. */
  void
  DrawText(int left, int top, const std::string & text, Colour colour = 0x282828);

  io::AnyImage
  ToImage() const;

private:
  std::unique_ptr<gdImageStruct, void (*)(gdImageStruct *)> m_Image;
};

/** In ASCII, with JSON's escapes for other letters. If it is too long, its start gives way to "...". */
std::string
FitText(const std::string & text, std::size_t letters);
} // namespace itk::ocl::apps

#endif
