// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/Canvas.h"

#include <gd.h>
#include <gdfontg.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace itk::ocl::apps
{
Colour
MixColour(double red, double green, double blue)
{
  const auto toByte = [](double part) { return part > 0 ? static_cast<int>(255 * std::min(part, 1.0)) : 0; };
  return gdTrueColor(toByte(red), toByte(green), toByte(blue));
}

std::string
FitText(const std::string & text, std::size_t letters)
{
  const std::string quoted = nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
  const std::string plain = quoted.substr(1, quoted.size() - 2);
  return plain.size() <= letters ? plain : "..." + plain.substr(plain.size() - (letters - 3));
}

Canvas::Canvas(int width, int height)
  : m_Image(gdImageCreateTrueColor(width, height), gdImageDestroy)
{
  if (!m_Image)
  {
    throw std::bad_alloc();
  }
  for (int y = 0; y < height; ++y)
  {
    std::fill_n(m_Image->tpixels[y], width, 0xFFFFFF);
  }
}

void
Canvas::SetPixel(int x, int y, Colour colour)
{
  m_Image->tpixels[y][x] = colour;
}

void
Canvas::FillBox(int left, int top, int width, int height, Colour colour)
{
  gdImageFilledRectangle(m_Image.get(), left, top, left + width - 1, top + height - 1, colour);
}

void
Canvas::DrawLine(int fromX, int fromY, int toX, int toY, Colour colour)
{
  gdImageLine(m_Image.get(), fromX, fromY, toX, toY, colour);
}

void
Canvas::DrawText(int left, int top, const std::string & text, Colour colour)
{
  std::vector<unsigned char> letters(text.c_str(), text.c_str() + text.size() + 1);
  gdImageString(m_Image.get(), gdFontGetGiant(), left, top, letters.data(), colour);
}

io::AnyImage
Canvas::ToImage() const
{
  const std::size_t width = m_Image->sx;
  const std::size_t height = m_Image->sy;
  io::AnyImage      image({ { width, 1, 0, { 1, 0 } }, { height, 1, 0, { 0, 1 } } },
                     { ScalarType::UInt8, 3, IOPixelEnum::RGB });
  std::byte *       next = image.GetBuffer();
  for (std::size_t y = 0; y < height; ++y)
  {
    for (std::size_t x = 0; x < width; ++x)
    {
      for (const int shift : { 16, 8, 0 })
      {
        *next++ = static_cast<std::byte>(m_Image->tpixels[y][x] >> shift);
      }
    }
  }
  return image;
}
} // namespace itk::ocl::apps
