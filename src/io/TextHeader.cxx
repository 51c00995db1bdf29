// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/TextHeader.h"

#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"
#include "io/ImageLimits.h"
#include "io/Messages.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <fstream>
#include <iterator>
#include <sstream>

namespace itk::ocl::io
{
namespace
{
template <typename... TWords>
[[noreturn]] void
Refuse(const TWords &... words)
{
  std::ostringstream text;
  (text << ... << words);
  throw std::runtime_error(text.str() + ", which is the limit; mend the header, or export the image again");
}

/** In lower case, without its end. False at the end of the file. */
bool
ReadLine(std::streambuf & file, std::size_t longest, std::string & line, std::size_t & bytesRead)
{
  line.clear();
  int letter = 0;
  while ((letter = file.sbumpc()) != EOF && letter != '\n' && letter != '\r')
  {
    line += static_cast<char>(letter);
    if (line.size() > longest)
    {
      Refuse("a line of its header is longer than ", FormatBytes(longest));
    }
  }
  if (letter == '\r' && file.sgetc() == '\n')
  {
    file.sbumpc();
  }
  if (bytesRead += line.size() + 1; bytesRead > ImageLimits::HeaderBytes)
  {
    Refuse("its header is larger than ", FormatBytes(ImageLimits::HeaderBytes));
  }
  const bool isLine = letter != EOF || !line.empty();
  line = itksys::SystemTools::LowerCase(line);
  return isLine;
}

/** Those that a pattern such as "slice%03d.raw 1 40 1" stands for. The readers count them one by one. */
double
CountNumberedFiles(const std::string & data, const std::vector<double> & sizes)
{
  const std::size_t number = data.find('%');
  if (number == std::string::npos)
  {
    return 0;
  }
  const auto range = SplitNumbers(data.substr(std::min(data.find_first_of(" \t", number), data.size())));
  if (range.size() >= 3 && range[2] != 0)
  {
    return std::floor((range[1] - range[0]) / range[2]) + 1;
  }
  return sizes.empty() ? 0 : sizes.back();
}

void
RequireCountsWithinLimits(std::map<std::string, std::string> fields, std::size_t listedFiles)
{
  if (const auto axes = SplitNumbers(fields["ndims"]); !axes.empty() && axes.front() > ImageLimits::MetaAxes)
  {
    Refuse("its NDims is above ", ImageLimits::MetaAxes);
  }
  if (listedFiles > ImageLimits::Files || CountNumberedFiles(fields["elementdatafile"] + fields["datafile"],
                                                             SplitNumbers(fields["dimsize"])) > ImageLimits::Files)
  {
    Refuse("its header names more than ", ImageLimits::Files, " data files");
  }
}
} // namespace

std::vector<double>
SplitNumbers(std::string text)
{
  std::replace(text.begin(), text.end(), '\\', ' ');
  std::istringstream words(text);
  return { std::istream_iterator<double>(words), {} };
}

std::map<std::string, std::string>
ReadTextHeader(const std::filesystem::path & file)
{
  const std::string extension = elx::ExtensionOf(file);
  const bool        isVtk = extension == ".vtk";
  const bool        isMeta = extension == ".mha" || extension == ".mhd";
  std::filebuf      bytes;
  if ((!isVtk && !isMeta && extension != ".nrrd" && extension != ".nhdr") || !std::filesystem::is_regular_file(file) ||
      !bytes.open(file, std::ios::in | std::ios::binary))
  {
    return {};
  }

  const std::size_t longestLine = isMeta ? ImageLimits::MetaLineBytes : ImageLimits::LineBytes;
  const std::size_t mostLines = isMeta ? ImageLimits::MetaHeaderLines : ImageLimits::HeaderLines;

  std::map<std::string, std::string> fields;
  std::size_t                        bytesRead = 0;
  std::size_t                        lines = 0;
  std::size_t                        listedFiles = 0;
  bool                               isInList = false;
  for (std::string line; listedFiles <= ImageLimits::Files && ReadLine(bytes, longestLine, line, bytesRead);)
  {
    if (isInList)
    {
      ++listedFiles;
      continue;
    }
    if (++lines > mostLines)
    {
      Refuse("its header has more than ", mostLines, " lines");
    }
    const std::size_t separator = std::min(line.find_first_of(":="), line.size());
    std::string       key = line.substr(0, separator);
    key.erase(std::remove_if(key.begin(), key.end(), [](char c) { return c == ' ' || c == '\t'; }), key.end());
    const std::string value(elx::Trim(std::string_view(line).substr(std::min(separator + 1, line.size()))));
    // In NRRD, ":=" marks a key of the user's own.
    if (line.compare(separator, 2, ":=") != 0)
    {
      fields[key] = value;
    }

    const bool namesData = key == "elementdatafile" || key == "datafile";
    isInList = namesData && value.substr(0, value.find(' ')) == "list";
    const bool endsVtk = isVtk && lines > 2 && (key.rfind("point", 0) == 0 || key.rfind("field", 0) == 0);
    // In a detached header, more fields may follow a blank line.
    const int  next = bytes.sgetc();
    const bool isTextNext = std::isalpha(next) != 0 || std::isspace(next) != 0 || next == '#';
    const bool endsNrrd = line.empty() && (extension == ".nrrd" || (extension == ".nhdr" && !isTextNext));
    if (endsVtk || endsNrrd || (key == "elementdatafile" && value == "local"))
    {
      break;
    }
  }
  RequireCountsWithinLimits(fields, listedFiles);
  return fields;
}
} // namespace itk::ocl::io
