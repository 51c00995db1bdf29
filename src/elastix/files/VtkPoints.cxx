// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/VtkPoints.h"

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
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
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

/** Leaves `rest` at the place of any fault. */
std::string
Rewrite(std::string_view & rest, const std::function<void(VtkPoint &)> & move)
{
  const char * const start = rest.data();
  if (ToLower(rest.substr(0, rest.find('\n'))).find("# vtk datafile") == std::string::npos)
  {
    throw std::invalid_argument("a legacy VTK file starts with \"# vtk DataFile\"");
  }
  TakeLine(rest);
  TakeLine(rest);
  const bool isBinary = ToLower(TakeRawWord(rest)) == "binary";
  for (std::string word; word != "points";)
  {
    word = ToLower(TakeRawWord(rest));
    if (word.empty())
    {
      throw std::invalid_argument("the file has no POINTS");
    }
  }
  const double      count = TakeDecimal(rest);
  const std::string type = ToLower(TakeRawWord(rest));
  if (count < 0 || count != std::trunc(count) || count > OclFileLimits::ValuesInFile ||
      (type != "float" && type != "double"))
  {
    throw std::invalid_argument("expected POINTS, a count within the limit, and float or double");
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
MoveVtkPoints(std::string_view bytes, const std::function<void(VtkPoint &)> & move, const std::filesystem::path & file)
{
  std::string_view rest = bytes;
  try
  {
    return Rewrite(rest, move);
  }
  catch (const std::invalid_argument & error)
  {
    throw OclFileError(file, 1 + std::count(bytes.data(), rest.data(), '\n'), error.what());
  }
}
} // namespace itk::ocl::elx
