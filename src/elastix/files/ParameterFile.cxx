// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclParameterMap.h"

#include "elastix/files/Syntax.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include <algorithm>

namespace itk
{
using namespace ocl::elx;

OclParameterMap::Syntax
ocl::elx::SyntaxOf(const std::filesystem::path & file)
{
  return ExtensionOf(file) == ".toml" ? OclParameterMap::Syntax::Toml : OclParameterMap::Syntax::Text;
}

namespace
{
std::uint64_t
ByteLimitOf(OclParameterMap::Syntax syntax)
{
  return syntax == OclParameterMap::Syntax::Toml ? OclFileLimits::TomlBytes : OclFileLimits::TextBytes;
}

bool
MeanTheSame(std::string_view a, std::string_view b)
{
  const auto number = ParseNumber(Trim(a));
  return Trim(a) == Trim(b) || (number && number == ParseNumber(Trim(b)));
}
} // namespace

OclParameterMap
OclParameterMap::Read(const std::filesystem::path & file)
{
  if (SyntaxOf(file) == Syntax::Text)
  {
    RequireFewEnoughWords(file);
  }
  try
  {
    return Parse(ReadBytes(file, ByteLimitOf(SyntaxOf(file))), SyntaxOf(file), file);
  }
  catch (const std::bad_alloc &)
  {
    throw OclFileError(file, 0, "there is not enough host memory for the values of this file");
  }
}

OclParameterMap
OclParameterMap::Parse(std::string contents, Syntax syntax, const std::filesystem::path & file)
{
  RequireAtMost(ByteLimitOf(syntax), "bytes", contents.size(), file, 0);
  const std::string text = DecodeText(std::move(contents), file);

  OclParameterMap map;
  map.m_File = file;
  std::map<std::string, std::size_t> positions;
  for (Entry & entry : syntax == Syntax::Toml ? ParseToml(text, file) : ParseText(text, file))
  {
    map.RequireValidKey(entry);
    const auto [position, isNew] = positions.emplace(entry.Key, map.m_Entries.size());
    const Entry * const earlier = isNew ? nullptr : &map.m_Entries[position->second];
    if (!earlier)
    {
      map.m_Entries.push_back(std::move(entry));
    }
    else if (!std::equal(
               entry.Values.begin(), entry.Values.end(), earlier->Values.begin(), earlier->Values.end(), MeanTheSame))
    {
      throw OclFileError(file,
                         entry.Line,
                         entry.Key + " has another value on line " + std::to_string(earlier->Line) +
                           "; remove one of the two");
    }
  }
  return map;
}

bool
OclParameterMap::HasUsualExtension(const std::filesystem::path & file)
{
  return ExtensionOf(file) == ".txt" || ExtensionOf(file) == ".toml";
}

void
OclParameterMap::Write(const std::filesystem::path & file) const
{
  WriteBytes(file, Format(SyntaxOf(file)));
}

std::string
OclParameterMap::Format(Syntax syntax) const
{
  return syntax == Syntax::Toml ? FormatToml(*this) : FormatText(*this);
}
} // namespace itk
