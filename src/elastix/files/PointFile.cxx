// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclPointFile.h"

#include "elastix/files/Syntax.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include <algorithm>
#include <cmath>

namespace itk
{
using namespace ocl::elx;

namespace
{
/** The words of a text, without comments. */
class WordReader
{
public:
  explicit WordReader(std::string_view text)
    : m_Text(text)
  {}

  /** Empty at the end of the text. */
  std::string_view
  Next()
  {
    while (Trim(m_Rest).empty() && !m_Text.empty())
    {
      m_Rest = TakeLine(m_Text);
      m_Rest = m_Rest.substr(0, std::min(m_Rest.find('#'), m_Rest.find("//")));
      ++m_Line;
    }
    return TakeWord(m_Rest);
  }

  std::size_t
  GetLine() const
  {
    return m_Line;
  }

private:
  std::string_view m_Text;
  std::string_view m_Rest;
  std::size_t      m_Line{};
};

struct PointHeader
{
  PointHeader(WordReader & words, unsigned int dimension, const std::filesystem::path & file)
    : CountWord(words.Next())
  {
    // As in elastix, a file that starts with the count holds indices.
    const std::string kind = ToLower(CountWord.substr(0, sizeof("point")));
    AreIndices = kind != "point";
    if (kind == "point" || kind == "index")
    {
      CountWord = words.Next();
    }
    Count = ParseNumber(CountWord).value_or(-1);
    const auto values = static_cast<std::uint64_t>(std::clamp(Count * dimension, 0.0, 1e18));
    RequireAtMost(OclFileLimits::ValuesInFile, "values", values, file, words.GetLine());
  }

  std::string_view CountWord;
  bool             AreIndices{};
  double           Count{}; ///< Negative if the word is no number.
};
} // namespace

OclPointFile
OclPointFile::Read(const std::filesystem::path & file, unsigned int dimension)
{
  // Too many points are refused before they are in memory.
  const std::string                  start = DecodeText(ReadStart(file), file);
  WordReader                         words(start);
  [[maybe_unused]] const PointHeader header(words, dimension, file);
  return Parse(ReadBytes(file, OclFileLimits::TextBytes), dimension, file);
}

OclPointFile
OclPointFile::Parse(std::string contents, unsigned int dimension, const std::filesystem::path & file)
{
  const std::string text = DecodeText(std::move(contents), file);
  WordReader        words(text);
  const auto        error = [&](const std::string & cause) { return OclFileError(file, words.GetLine(), cause); };

  auto [word, areIndices, count] = PointHeader(words, dimension, file);
  OclPointFile result{ areIndices, {} };
  if (count < 0 || count != std::trunc(count))
  {
    throw error(R"(expected "point" or "index" and then the number of points, but )" +
                (word.empty() ? "the file ends" : "found " + Excerpt(word)));
  }
  const auto        values = static_cast<std::uint64_t>(count) * dimension;
  const std::string announced = " the " + FormatNumber(count) + " points of " + std::to_string(dimension) +
                                " coordinates that line " + std::to_string(words.GetLine()) + " announces";
  for (std::uint64_t i = 0; i < values; ++i)
  {
    word = words.Next();
    const auto number = ParseNumber(word);
    if (!number)
    {
      throw error(word.empty() ? "the file ends before" + announced : DescribeBadNumber(word));
    }
    if (std::abs(*number) > OclFileLimits::Magnitude)
    {
      throw error(Excerpt(word) + " is beyond the limit of " + FormatNumber(OclFileLimits::Magnitude));
    }
    (i % dimension == 0 ? result.Points.emplace_back() : result.Points.back()).push_back(*number);
  }
  if (!words.Next().empty())
  {
    throw error("the file goes on after" + announced);
  }
  return result;
}
} // namespace itk
