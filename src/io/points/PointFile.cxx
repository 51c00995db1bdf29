// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/points/PointFile.h"

#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"
#include "io/Messages.h"
#include "io/points/PointTable.h"
#include "io/points/SlicerMarkups.h"
#include "itkOclPointFile.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

/** Empty for plain text, which has many extensions. */
std::string
OwnExtensionOf(const fs::path & file)
{
  const std::map<std::string, std::string> formats{ { ".vtk", ".vtk" },
                                                    { ".json", ".mrk.json" },
                                                    { ".fcsv", ".fcsv" } };
  const auto                               found = formats.find(elx::ExtensionOf(file));
  return found == formats.end() ? "" : found->second;
}

/** Whether the first line holds "point", "index" or the count, and not a row of a table. */
bool
StartsAsElastixList(std::string_view text)
{
  while (!text.empty())
  {
    const std::string_view line = elx::TakeLine(text);
    std::istringstream     words(
      elx::ToLower(line.substr(0, std::min({ line.find('#'), line.find("//"), std::size_t{ 256 } }))));
    std::string first;
    std::string second;
    if (words >> first)
    {
      words >> second;
      return first == "point" || first == "index" ? second.empty() || elx::ParseNumber(second)
                                                  : second.empty() && elx::ParseNumber(first);
    }
  }
  return false;
}

PointFile
ParseElastixList(std::string text, const PointSource & source)
{
  const OclPointFile list = OclPointFile::Parse(std::move(text), source.Dimension, source.File);
  PointFile          file{ {}, list.AreIndices, {} };
  for (const std::vector<double> & numbers : list.Points)
  {
    Coordinates point{};
    std::copy(numbers.begin(), numbers.end(), point.begin());
    file.Points.push_back(list.AreIndices ? point : FlipIfRas(point, source.Space));
  }
  file.Rewrite = [source](const PointList & points) {
    std::string result = "point\n" + std::to_string(points.size()) + '\n';
    for (const Coordinates & point : points)
    {
      for (unsigned int axis = 0; axis < source.Dimension; ++axis)
      {
        result += FormatCoordinate(FlipIfRas(point, source.Space)[axis]) + (axis + 1 < source.Dimension ? ' ' : '\n');
      }
    }
    return result;
  };
  return file;
}

PointFile
ReadMesh(const PointSource & source)
{
  std::string bytes = elx::ReadVtkFile(source.File);
  PointFile   file;
  const auto  collect = [&](elx::VtkPoint & point) {
    std::copy_n(point.begin(), source.Dimension, file.Points.emplace_back().begin());
  };
  elx::MoveVtkPoints(bytes, collect, source.File, source.Space);
  file.Rewrite = [source, bytes = std::move(bytes)](const PointList & points) {
    auto       next = points.begin();
    const auto replace = [&](elx::VtkPoint & point) {
      std::copy_n((next++)->begin(), source.Dimension, point.begin());
    };
    return elx::MoveVtkPoints(bytes, replace, source.File, source.Space);
  };
  return file;
}

PointFile
ReadText(const PointSource & source)
{
  const std::string extension = elx::ExtensionOf(source.File);
  std::string       bytes = elx::ReadBytes(source.File, PointLimits::TextBytes);
  // Excel takes a table for UTF-8 only if it starts with this mark.
  const bool  hasMark = !bytes.empty() && std::string_view("\xEF\xFE\xFF").find(bytes.front()) != std::string::npos;
  const bool  hasCrLf = bytes.find("\r\n") != std::string::npos;
  std::string text = elx::NormalizeText(std::move(bytes), source.File);
  if (extension == ".json")
  {
    return ParseSlicerMarkups(text, source);
  }
  if (extension != ".csv" && extension != ".tsv" && extension != ".fcsv" && StartsAsElastixList(text))
  {
    return ParseElastixList(std::move(text), source);
  }
  PointFile file = ParsePointTable(std::move(text), source, extension == ".fcsv");
  file.Rewrite = [rewrite = std::move(file.Rewrite), hasMark, hasCrLf](const PointList & points) {
    std::string result = hasMark ? "\xEF\xBB\xBF" : "";
    for (const char letter : rewrite(points))
    {
      result.append(letter == '\n' && hasCrLf ? 1 : 0, '\r') += letter;
    }
    return result;
  };
  return file;
}
} // namespace

PointSpace
PointSource::ChooseSpace(PointSpace named) const
{
  if (named != PointSpace::Unknown && Space != PointSpace::Unknown && named != Space)
  {
    throw OclFileError(File,
                       0,
                       std::string("the file says that its points are in ") +
                         (named == PointSpace::Ras ? "RAS" : "LPS") + "; drop --space, or mend the file");
  }
  return named == PointSpace::Unknown ? Space : named;
}

PointFile
ReadPointFile(const PointSource & source)
{
  return elx::ExtensionOf(source.File) == ".vtk" ? ReadMesh(source) : ReadText(source);
}

void
RequireSamePointFormat(const fs::path & input, const fs::path & output)
{
  if (const std::string own = OwnExtensionOf(input); own != OwnExtensionOf(output))
  {
    throw std::runtime_error("cannot write " + Quote(output) + ": the result has the format of " + Quote(input) +
                             "; end its name in " + (own.empty() ? ".txt or .csv" : own));
  }
}

std::string
FormatCoordinate(double value)
{
  return fmt::format("{:.12g}", value);
}
} // namespace itk::ocl::io
