// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/TextHeader.h"

#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"
#include "io/ImageLimits.h"
#include "io/Messages.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <fstream>

namespace itk::ocl::io
{
namespace
{
void
RequireWithin(std::size_t amount, std::size_t limit, const char * what, const std::string & limitInWords)
{
  if (amount > limit)
  {
    throw std::runtime_error(what + (" " + limitInWords) +
                             ", which is the limit; mend the header, or export the image again");
  }
}

/** In lower case, without its end. False at the end of the file. */
bool
ReadLine(std::streambuf & file, std::string & line, std::size_t & bytesRead)
{
  static const std::string lineLimit = FormatBytes(ImageLimits::LineBytes);
  static const std::string headerLimit = FormatBytes(ImageLimits::HeaderBytes);
  line.clear();
  int letter = 0;
  while ((letter = file.sbumpc()) != EOF && letter != '\n' && letter != '\r')
  {
    line += static_cast<char>(letter);
    RequireWithin(line.size(), ImageLimits::LineBytes, "a line of its header is longer than", lineLimit);
  }
  if (letter == '\r' && file.sgetc() == '\n')
  {
    file.sbumpc();
  }
  RequireWithin(bytesRead += line.size() + 1, ImageLimits::HeaderBytes, "its header is larger than", headerLimit);
  const bool isLine = letter != EOF || !line.empty();
  line = itksys::SystemTools::LowerCase(line);
  return isLine;
}
} // namespace

std::map<std::string, std::string>
ReadTextHeader(const std::filesystem::path & file)
{
  const std::string extension = elx::ExtensionOf(file);
  const bool        isVtk = extension == ".vtk";
  std::filebuf      bytes;
  if ((!isVtk && extension != ".mha" && extension != ".mhd" && extension != ".nrrd" && extension != ".nhdr") ||
      !std::filesystem::is_regular_file(file) || !bytes.open(file, std::ios::in | std::ios::binary))
  {
    return {};
  }

  static const std::string lineLimit = std::to_string(ImageLimits::HeaderLines) + " lines";
  static const std::string fileLimit = std::to_string(ImageLimits::Files) + " data files";

  std::map<std::string, std::string> fields;
  std::size_t                        bytesRead = 0;
  std::size_t                        lines = 0;
  std::size_t                        listedFiles = 0;
  bool                               isInList = false;
  for (std::string line; ReadLine(bytes, line, bytesRead);)
  {
    if (isInList)
    {
      RequireWithin(++listedFiles, ImageLimits::Files, "its header lists more than", fileLimit);
      continue;
    }
    RequireWithin(++lines, ImageLimits::HeaderLines, "its header has more than", lineLimit);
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
    const bool endsNrrd = line.empty() && (extension == ".nrrd" || extension == ".nhdr");
    if (endsVtk || endsNrrd || (key == "elementdatafile" && value == "local"))
    {
      break;
    }
  }
  return fields;
}
} // namespace itk::ocl::io
