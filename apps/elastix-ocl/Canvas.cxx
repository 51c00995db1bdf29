// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Canvas.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace itk::ocl::apps
{
Canvas::Canvas(int width, int height, Colour background)
  : m_Width(width)
  , m_Height(height)
  , m_Image(
      { { static_cast<std::size_t>(width), 1, 0, { 1, 0 } }, { static_cast<std::size_t>(height), 1, 0, { 0, 1 } } },
      { ComponentType::UInt8, 3, IOPixelEnum::RGB })
{
  Fill(0, 0, width, height, background);
}

void
Canvas::Fill(int left, int top, int width, int height, Colour colour)
{
  for (int y = std::max(top, 0); y < std::min(top + height, m_Height); ++y)
  {
    for (int x = std::max(left, 0); x < std::min(left + width, m_Width); ++x)
    {
      std::memcpy(m_Image.GetBuffer() + (y * m_Width + x) * sizeof(colour), colour.data(), sizeof(colour));
    }
  }
}

void
Canvas::Write(int left, int top, const std::string & text, Colour colour)
{
  // Each octal digit is a row of three dots.
  static const std::map<char, int> glyphs{ { '0', 075557 }, { '1', 026227 }, { '2', 071747 }, { '3', 071717 },
                                           { '4', 055711 }, { '5', 074717 }, { '6', 074757 }, { '7', 071111 },
                                           { '8', 075757 }, { '9', 075717 }, { '-', 000700 }, { '+', 002720 },
                                           { '.', 000002 }, { 'e', 074647 }, { 'A', 025755 }, { 'B', 065656 },
                                           { 'C', 034443 }, { 'E', 074647 }, { 'F', 074644 }, { 'I', 072227 },
                                           { 'L', 044447 }, { 'M', 057755 }, { 'O', 025552 }, { 'R', 065655 },
                                           { 'T', 072222 }, { 'V', 055552 }, { 'Y', 055222 } };
  for (const char letter : text)
  {
    const auto glyph = glyphs.find(letter);
    for (int dot = 0; dot < 15 && glyph != glyphs.end(); ++dot)
    {
      if (glyph->second >> (14 - dot) & 1)
      {
        Fill(left + 2 * (dot % 3), top + 2 * (dot / 3), 2, 2, colour);
      }
    }
    left += LetterWidth;
  }
}
} // namespace itk::ocl::apps
