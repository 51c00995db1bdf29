// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/DetachedHeader.h"

#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"
#include "io/ImageLimits.h"
#include "io/TextHeader.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <array>
#include <sstream>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;
using Text = itksys::SystemTools;

/** A MetaImage field that ITK would silently do without. One with numbers has NDims to the power `Rank` of them. */
struct MetaField
{
  const char * Key;
  int          Rank;
};

constexpr int                       notNumbers = -1;
constexpr std::array<MetaField, 17> metaFields{ { { "NDims", 0 },
                                                  { "HeaderSize", 0 },
                                                  { "ElementNumberOfChannels", 0 },
                                                  { "DimSize", 1 },
                                                  { "ElementSpacing", 1 },
                                                  { "ElementSize", 1 },
                                                  { "Offset", 1 },
                                                  { "Origin", 1 },
                                                  { "Position", 1 },
                                                  { "TransformMatrix", 2 },
                                                  { "Orientation", 2 },
                                                  { "Rotation", 2 },
                                                  { "BinaryData", notNumbers },
                                                  { "BinaryDataByteOrderMSB", notNumbers },
                                                  { "ElementByteOrderMSB", notNumbers },
                                                  { "CompressedData", notNumbers },
                                                  { "ElementType", notNumbers } } };

std::string
Trim(const std::string & text)
{
  return std::string(elx::Trim(text));
}

std::string
LowerCaseKeyOf(const std::string & line)
{
  return Text::LowerCase(Trim(line.substr(0, line.find_first_of(":="))));
}

std::string
ValueOf(const std::string & line)
{
  return Trim(line.substr(line.find_first_of(":=") + 1));
}

bool
NamesDataFile(const std::string & line)
{
  const std::string key = LowerCaseKeyOf(line);
  return key == "elementdatafile" || key == "data file" || key == "datafile";
}

void
RequireNumbers(const MetaField & field, const std::string & value, int dimension)
{
  std::istringstream words(value);
  const int          needed = field.Rank == 0 ? 1 : field.Rank == 1 ? dimension : dimension * dimension;
  int                found = 0;
  for (double number = 0; words >> number;)
  {
    ++found;
  }
  // ITK would read "2,5" as 2.
  if (found < needed || words.rdbuf()->sgetc() == ',')
  {
    const std::string numbers =
      needed == 1 ? "a whole number"
                  : std::to_string(needed) + " numbers, with spaces between them and '.' as the decimal mark";
    throw std::runtime_error(field.Key + (" needs " + numbers));
  }
}

/** Learns `dimension` from NDims, which comes before the fields that depend on it. */
std::string
TidyMetaField(const std::string & line, int & dimension)
{
  if (line.find_first_of(":=") == std::string::npos)
  {
    throw std::runtime_error("it has no '='; write 'Key = value', or start a comment with '#'");
  }
  const auto field = std::find_if(metaFields.begin(), metaFields.end(), [key = LowerCaseKeyOf(line)](const auto & f) {
    return Text::LowerCase(f.Key) == key;
  });
  if (field == metaFields.end())
  {
    return line;
  }
  const std::string value = ValueOf(line);
  if (field->Rank != notNumbers)
  {
    RequireNumbers(*field, value, dimension);
  }
  if (field == metaFields.begin())
  {
    constexpr double mostAxes = 10;
    dimension = static_cast<int>(std::clamp(std::stod(value), 0.0, mostAxes));
  }
  return field->Key + (" = " + value);
}

/** `pattern` is such as "slice%03d.raw 1 40 1". */
PathList
FindNumberedFiles(const fs::path & headerFolder, const std::string & pattern)
{
  const std::size_t number = pattern.find('%');
  const fs::path    start = fs::path(".") / headerFolder / pattern.substr(0, number);
  const std::string prefix = start.filename();
  std::string       suffix = pattern.substr(pattern.find_first_of("diu", number) + 1);
  suffix = suffix.substr(0, suffix.find_first_of(" \t"));

  // The number may be in the name of a folder.
  const std::size_t endOfName = std::min(suffix.find('/'), suffix.size());
  PathList          files;
  std::error_code   missing;
  for (const auto & entry : fs::directory_iterator(start.parent_path(), missing))
  {
    const std::string name = entry.path().filename();
    const std::size_t end = std::min(name.find_first_not_of(" -0123456789", prefix.size()), name.size());
    if (name.rfind(prefix, 0) == 0 && end > prefix.size() &&
        name.find(suffix.substr(0, endOfName), prefix.size()) <= end)
    {
      files.emplace_back(entry.path().string() + suffix.substr(endOfName));
    }
  }
  return files;
}
} // namespace

std::optional<DetachedHeader>
DetachedHeader::Read(const fs::path & path)
{
  const std::string extension = Text::LowerCase(path.extension());
  const bool        isMeta = extension == ".mha" || extension == ".mhd";
  if (!isMeta && extension != ".nhdr" && extension != ".nrrd")
  {
    return {};
  }
  // A file that holds its own pixels may be large. In UTF-16, no field is found.
  auto       fields = ReadTextHeader(path);
  const bool isLocal =
    isMeta ? fields["elementdatafile"] == "local" : extension == ".nrrd" && fields.count("datafile") == 0;
  if (isLocal || fs::file_size(path) > ImageLimits::HeaderBytes)
  {
    return {};
  }
  DetachedHeader header;
  header.m_Folder = path.parent_path();
  header.m_SavedText = elx::ReadBytes(path, ImageLimits::HeaderBytes);

  const std::string        text = elx::NormalizeText(header.m_SavedText, {});
  std::vector<std::string> lines;
  for (std::string_view rest = text; !rest.empty();)
  {
    lines.emplace_back(elx::Trim(elx::TakeLine(rest)));
  }
  const auto dataLine = std::find_if(lines.begin(), lines.end(), NamesDataFile);
  if (dataLine == lines.end() || Text::UpperCase(ValueOf(*dataLine)) == "LOCAL")
  {
    return {};
  }
  const std::string data = ValueOf(*dataLine);
  const bool        isList = data.substr(0, data.find(' ')) == "LIST";
  header.m_DataFileLead = (isMeta ? "ElementDataFile = " : "data file: ") + (isList ? data + '\n' : "");
  if (isList)
  {
    std::remove_copy(dataLine + 1, lines.end(), std::back_inserter(header.m_DataFiles), "");
    lines.erase(dataLine, lines.end());
  }
  else
  {
    header.m_DataFiles = { data };
    dataLine->clear();
  }

  int dimension = 0;
  for (std::size_t i = 0; i < lines.size(); ++i)
  {
    Text::ReplaceString(lines[i], "\u00A0", " ");
    const std::string line = Trim(lines[i]);
    if (line.empty() || (isMeta && line.front() == '#'))
    {
      continue;
    }
    try
    {
      header.m_Fields += (isMeta ? TidyMetaField(line, dimension) : line) + '\n';
    }
    catch (const std::runtime_error & error)
    {
      throw std::runtime_error("line " + std::to_string(i + 1) + ": " + error.what());
    }
  }
  return header;
}

PathList
DetachedHeader::GetDataFiles() const
{
  PathList files;
  for (const std::string & name : m_DataFiles)
  {
    if (name.find('%') == std::string::npos)
    {
      files.push_back(m_Folder / name);
    }
  }
  return files;
}

PathList
DetachedHeader::FindDataFiles() const
{
  PathList        files;
  std::error_code missing;
  for (const std::string & name : m_DataFiles)
  {
    if (name.find('%') != std::string::npos && !fs::exists(m_Folder / name, missing))
    {
      const PathList numbered = FindNumberedFiles(m_Folder, name);
      files.insert(files.end(), numbered.begin(), numbered.end());
      continue;
    }
    // MetaIO also looks for compressed forms of the name.
    for (const char * suffix : { "", ".gz", ".Z" })
    {
      if (fs::exists(m_Folder / (name + suffix), missing))
      {
        files.push_back(m_Folder / (name + suffix));
        break;
      }
    }
  }
  return files;
}

std::string
DetachedHeader::GetTidyText(const fs::path & dataFolder) const
{
  std::string text = m_Fields + m_DataFileLead;
  for (const std::string & name : m_DataFiles)
  {
    text += (dataFolder / name).string() + '\n';
  }
  return text;
}
} // namespace itk::ocl::io
