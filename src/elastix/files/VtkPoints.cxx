// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/VtkPoints.h"

#include "elastix/files/Syntax.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include "itkByteSwapper.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace itk::ocl::elx
{
namespace
{
template <typename T>
double
TakeBigEndian(std::string_view & bytes)
{
  if (bytes.size() < sizeof(T))
  {
    throw std::invalid_argument("the file ends before its last point");
  }
  T value;
  std::memcpy(&value, bytes.data(), sizeof(T));
  ByteSwapper<T>::SwapFromSystemToBigEndian(&value);
  bytes.remove_prefix(sizeof(T));
  return value;
}

template <typename T>
std::string
ToBigEndian(double number)
{
  auto value = static_cast<T>(number);
  ByteSwapper<T>::SwapFromSystemToBigEndian(&value);
  return { reinterpret_cast<const char *>(&value), sizeof(T) };
}

/** The next word of a text whose lines may end in CR LF. */
std::string_view
TakeRawWord(std::string_view & text)
{
  const auto isBlank = [](char letter) { return letter == '\r' || IsBlank(letter); };
  text.remove_prefix(std::find_if_not(text.begin(), text.end(), isBlank) - text.begin());
  const std::string_view word = text.substr(0, std::find_if(text.begin(), text.end(), isBlank) - text.begin());
  text.remove_prefix(word.size());
  return word;
}

double
TakeDecimal(std::string_view & text)
{
  const std::string_view word = TakeRawWord(text);
  if (const auto number = ParseNumber(word))
  {
    return *number;
  }
  throw std::invalid_argument(word.empty() ? "the file ends before its last point" : DescribeBadNumber(word));
}

std::string
ToDecimal(double number)
{
  return FormatNumber(number) + ' ';
}

/** Of the first line and the title. */
constexpr std::size_t LongestHeader = 1 << 12;

/** In lower case. Slicer writes SPACE=RAS into the title, and its XML files have a field that conversions keep. */
std::string
FindNamedSpace(std::string_view bytes)
{
  constexpr std::string_view field = "SPACE 1 1 string";
  std::string_view           rest = bytes.substr(0, LongestHeader);
  TakeLine(rest);
  std::string title = ToLower(TakeLine(rest));
  title.erase(std::remove(title.begin(), title.end(), ' '), title.end());
  if (const std::size_t mark = title.find("space="); mark != std::string::npos)
  {
    return title.substr(mark + std::strlen("space="), 3);
  }
  const std::string_view beforePoints = bytes.substr(0, bytes.find("POINTS"));
  if (const std::size_t mark = beforePoints.find(field); mark != std::string_view::npos)
  {
    // In a binary file, a byte with the length comes first.
    const std::string_view value = beforePoints.substr(mark + field.size(), 8);
    return ToLower(value.substr(std::min(value.find_first_of("RLrl"), value.size()), 3));
  }
  return "";
}

/** Moves to the word after POINTS. Returns false, at the end of the text, if there is none. */
bool
SkipToCount(std::string_view & rest)
{
  std::string word;
  do
  {
    word = ToLower(TakeRawWord(rest).substr(0, sizeof("points")));
  } while (!word.empty() && word != "points");
  return !word.empty();
}

void
RequireFewEnoughPoints(double count, const std::filesystem::path & file)
{
  RequireAtMost(
    OclFileLimits::ValuesInFile, "points", static_cast<std::uint64_t>(std::clamp(count, 0.0, 1e18)), file, 0);
}

/** Leaves `rest` at the place of any fault. */
std::string
Rewrite(std::string_view & rest, const std::function<void(VtkPoint &)> & move, const std::filesystem::path & file)
{
  const char * const start = rest.data();
  if (ToLower(rest.substr(0, std::min(rest.find('\n'), LongestHeader))).find("# vtk datafile") == std::string::npos)
  {
    throw std::invalid_argument("a legacy VTK file starts with \"# vtk DataFile\"");
  }
  TakeLine(rest);
  TakeLine(rest);
  const bool isBinary = ToLower(TakeRawWord(rest)) == "binary";
  if (!SkipToCount(rest))
  {
    throw std::invalid_argument("the file has no POINTS");
  }
  const double      count = TakeDecimal(rest);
  const std::string type = ToLower(TakeRawWord(rest));
  RequireFewEnoughPoints(count, file);
  if (count < 0 || count != std::trunc(count) || (type != "float" && type != "double"))
  {
    throw std::invalid_argument("expected POINTS, a count, and float or double");
  }
  const auto take = !isBinary ? TakeDecimal : type == "float" ? TakeBigEndian<float> : TakeBigEndian<double>;
  const auto format = !isBinary ? ToDecimal : type == "float" ? ToBigEndian<float> : ToBigEndian<double>;
  if (isBinary)
  {
    TakeLine(rest);
  }

  std::string result(start, rest.data());
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i)
  {
    VtkPoint point{ take(rest), take(rest), take(rest) };
    if (!(std::abs(point[0]) + std::abs(point[1]) + std::abs(point[2]) <= OclFileLimits::Magnitude))
    {
      throw std::invalid_argument("point " + std::to_string(i) + " is not finite, or beyond the limit");
    }
    move(point);
    result += (isBinary ? "" : "\n") + format(point[0]) + format(point[1]) + format(point[2]);
  }
  if (std::string_view next = rest; !isBinary && ParseNumber(TakeRawWord(next)))
  {
    throw std::invalid_argument("there are more points than POINTS announces");
  }
  return result.append(rest);
}
} // namespace

std::string
ReadVtkFile(const std::filesystem::path & file)
{
  // Too many points are refused before they are in memory.
  const std::string start = ReadStart(file);
  std::string_view  header = start;
  TakeLine(header);
  TakeLine(header);
  SkipToCount(header);
  RequireFewEnoughPoints(ParseNumber(TakeRawWord(header)).value_or(0), file);

  std::string bytes = ReadBytes(file, OclFileLimits::TextBytes);
  // The first line is text even in a binary file.
  const std::size_t end = bytes.find_first_of(std::string_view("\r\n\0", 3));
  const bool        isUsual = end == std::string::npos || bytes[end] == '\n' || bytes.compare(end, 2, "\r\n") == 0;
  if (!isUsual)
  {
    return NormalizeText(std::move(bytes), file);
  }
  return bytes;
}

MeshSpace
FindMeshSpace(std::string_view bytes, MeshSpace given, const std::filesystem::path & file)
{
  const std::string name = FindNamedSpace(bytes);
  const MeshSpace   named = name == "ras" ? MeshSpace::Ras : name == "lps" ? MeshSpace::Lps : given;
  if (given != MeshSpace::Unknown && named != given)
  {
    throw OclFileError(file,
                       0,
                       std::string("the file says that its points are in ") +
                         (named == MeshSpace::Ras ? "RAS" : "LPS") + "; ask for no other space, or mend the file");
  }
  return named;
}

std::string
MoveVtkPoints(std::string_view                        bytes,
              const std::function<void(VtkPoint &)> & move,
              const std::filesystem::path &           file,
              MeshSpace                               given)
{
  const auto moveInRas = [&move](VtkPoint & point) {
    point = { -point[0], -point[1], point[2] };
    move(point);
    point = { -point[0], -point[1], point[2] };
  };
  std::string_view rest = bytes;
  try
  {
    if (FindMeshSpace(bytes, given, file) != MeshSpace::Ras)
    {
      return Rewrite(rest, move, file);
    }
    std::string       moved = Rewrite(rest, moveInRas, file);
    const std::size_t title = moved.find('\n') + 1;
    // Slicer knows only this spelling.
    if (moved.find("SPACE=RAS", title) > moved.find('\n', title))
    {
      moved.insert(title, "SPACE=RAS ");
    }
    return moved;
  }
  catch (const std::invalid_argument & error)
  {
    throw OclFileError(file, 1 + std::count(bytes.data(), rest.data(), '\n'), error.what());
  }
}
} // namespace itk::ocl::elx
