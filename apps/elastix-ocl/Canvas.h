// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_Canvas_h
#define OclImaging_apps_elastix_ocl_Canvas_h

#include "common/AnyImage.h"

#include <array>

namespace itk::ocl::apps
{
/** A colour picture to draw on. What falls outside it is dropped. */
class Canvas
{
public:
  using Colour = std::array<std::uint8_t, 3>;
  static constexpr int TextHeight = 10;
  static constexpr int LetterWidth = 8;

  Canvas(int width, int height, Colour background);

  void
  Fill(int left, int top, int width, int height, Colour colour);

  /** It knows digits, and the letters of the report's titles. */
  void
  Write(int left, int top, const std::string & text, Colour colour);

  AnyImage
  TakeImage() &&
  {
    return std::move(m_Image);
  }

private:
  int      m_Width;
  int      m_Height;
  AnyImage m_Image;
};
} // namespace itk::ocl::apps

#endif
