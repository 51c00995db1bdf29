// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/Syntax.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace itk::ocl::elx
{
namespace
{
/** Reads lines of the form: (Key value "a value") // comment */
class TextParser
{
public:
  explicit TextParser(const std::filesystem::path & file)
    : m_File(file)
  {}

  Entries
  Parse(std::string_view text)
  {
    Entries entries;
    while (!text.empty())
    {
      m_Rest = TakeLine(text);
      ++m_Line;
      while (HasMore())
      {
        RequireAtMost(OclFileLimits::KeysInFile, "keys", entries.size() + 1, m_File, m_Line);
        entries.push_back(TakeEntry());
      }
    }
    return entries;
  }

private:
  [[noreturn]] void
  Fail(const std::string & cause) const
  {
    throw OclFileError(m_File, m_Line, cause);
  }

  bool
  HasMore()
  {
    m_Rest.remove_prefix(std::min(m_Rest.find_first_not_of(Blanks), m_Rest.size()));
    return !m_Rest.empty() && !StartsWith(m_Rest, "//");
  }

  bool
  Take(char letter)
  {
    const bool isNext = HasMore() && m_Rest.front() == letter;
    m_Rest.remove_prefix(isNext ? 1 : 0);
    return isNext;
  }

  std::string
  TakeBareWord()
  {
    std::size_t length = 0;
    for (; length < m_Rest.size() && length <= MostWordBytes; ++length)
    {
      if (const char letter = m_Rest[length]; IsBlank(letter) || letter == '(' || letter == ')' || letter == '"' ||
                                              (letter == '/' && StartsWith(m_Rest.substr(length), "//")))
      {
        break;
      }
    }
    RequireAtMost(MostWordBytes, "bytes in one key or value", length, m_File, m_Line);
    std::string word(m_Rest.substr(0, length));
    m_Rest.remove_prefix(length);
    return word;
  }

  std::string
  TakeValue(const std::string & key)
  {
    if (!HasMore() || m_Rest.front() == '(')
    {
      Fail("the entry " + Excerpt(key) + " has no closing \")\"; an entry must end on the line where it starts");
    }
    if (!Take('"'))
    {
      return TakeBareWord();
    }
    const std::size_t end = m_Rest.find('"');
    if (end == std::string_view::npos)
    {
      Fail("a value of " + Excerpt(key) + " has no closing quotation mark");
    }
    RequireAtMost(MostWordBytes, "bytes in one key or value", end, m_File, m_Line);
    std::string value(m_Rest.substr(0, end));
    m_Rest.remove_prefix(end + 1);
    return value;
  }

  OclParameterMap::Entry
  TakeEntry()
  {
    if (!Take('('))
    {
      Fail("expected (Key value) or a comment that starts with //, but found " + Excerpt(m_Rest));
    }
    OclParameterMap::Entry entry{ HasMore() ? TakeBareWord() : "", {}, m_Line };
    if (entry.Key.empty())
    {
      Fail("expected a key, without quotation marks, after \"(\"");
    }
    while (!Take(')'))
    {
      RequireAtMost(OclFileLimits::ValuesInFile, "values", ++m_Values, m_File, m_Line);
      entry.Values.push_back(TakeValue(entry.Key));
    }
    return entry;
  }

  const std::filesystem::path & m_File;
  std::string_view              m_Rest;
  std::size_t                   m_Line{};
  std::size_t                   m_Values{};
};

bool
FitsBetweenQuotes(std::string_view value)
{
  return std::none_of(value.begin(), value.end(), [](char letter) {
    return letter == '"' || letter == '\n' || (static_cast<unsigned char>(letter) < ' ' && !IsBlank(letter));
  });
}
} // namespace

void
RequireFewEnoughWords(const std::filesystem::path & file)
{
  constexpr std::uint64_t mostWords = OclFileLimits::ValuesInFile + OclFileLimits::KeysInFile;
  std::error_code         noSize;
  if (const auto size = std::filesystem::file_size(file, noSize);
      noSize || size <= 2 * OclFileLimits::ValuesInFile || size > OclFileLimits::TextBytes)
  {
    return;
  }
  // An image that was given by mistake shows it at its start.
  DecodeText(ReadStart(file), file);

  std::ifstream stream(file, std::ios::binary);
  // A block starts with the last byte of the one before it.
  std::array<char, (1 << 16) + 1> block{};
  for (std::uint64_t words = 0; stream.read(&block[1], block.size() - 1).gcount() > 0; block.front() = block.back())
  {
    for (std::streamsize i = 0, end = stream.gcount(); i < end; ++i)
    {
      words += (block[i] == ' ' || block[i] == '\t') && block[i + 1] > ' ';
    }
    RequireAtMost(OclFileLimits::ValuesInFile, "values", words > mostWords ? words : 0, file, 0);
  }
}

Entries
ParseText(std::string_view text, const std::filesystem::path & file)
{
  return TextParser(file).Parse(text);
}

std::string
FormatText(const OclParameterMap & map)
{
  std::string text;
  for (const auto & entry : map.GetEntries())
  {
    text += '(' + entry.Key;
    for (const std::string & value : entry.Values)
    {
      if (!FitsBetweenQuotes(value))
      {
        throw map.MakeError(entry.Key, "the text syntax cannot hold a quotation mark or a control character; use TOML");
      }
      text += ParseNumber(value) ? ' ' + value : " \"" + value + '"';
    }
    text += ")\n";
  }
  return text;
}
} // namespace itk::ocl::elx
