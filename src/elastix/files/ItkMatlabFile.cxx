// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/StoredTransforms.h"

#include "elastix/files/Syntax.h"
#include "elastix/files/Words.h"

#include "itkByteSwapper.h"

#include <algorithm>
#include <tuple>

// The file is a series of named columns: a transform's parameters under its type's name, then its fixed parameters.
namespace itk::ocl::elx
{
namespace
{
/** Checks the count against the bytes before it allocates. */
template <typename T>
std::vector<T>
TakeValues(std::string_view & bytes, std::uint64_t count, bool isBigEndian)
{
  if (count > bytes.size() / sizeof(T))
  {
    throw std::invalid_argument("it ends early");
  }
  std::vector<T> values(count);
  std::copy_n(bytes.data(), count * sizeof(T), reinterpret_cast<char *>(values.data()));
  bytes.remove_prefix(count * sizeof(T));
  (isBigEndian ? ByteSwapper<T>::SwapRangeFromSystemToBigEndian
               : ByteSwapper<T>::SwapRangeFromSystemToLittleEndian)(values.data(), count);
  return values;
}

/** Returns the name and the values. */
std::pair<std::string, std::vector<double>>
TakeColumn(std::string_view & bytes)
{
  // The digits of the type, from the thousands down: byte order, storage order, precision, and 0 for numbers.
  std::string_view ahead = bytes;
  const bool       isBigEndian = TakeValues<std::uint32_t>(ahead, 1, false).front() > 0xFFFF;
  const auto       header = TakeValues<std::uint32_t>(bytes, 5, isBigEndian);
  const auto [type, rows, columns, isComplex, nameLength] =
    std::tuple(header[0], header[1], header[2], header[3], header[4]);
  if (type >= 2000 || (type % 100 != 0 && type % 100 != 10) || (columns != 1 && rows != 0) || isComplex != 0)
  {
    throw std::invalid_argument("it holds something other than columns of numbers in MATLAB's version 4");
  }
  const auto        letters = TakeValues<char>(bytes, nameLength, isBigEndian);
  const std::string name(letters.begin(), std::find(letters.begin(), letters.end(), '\0'));
  if (type % 100 == 0)
  {
    return { name, TakeValues<double>(bytes, rows, isBigEndian) };
  }
  const auto values = TakeValues<float>(bytes, rows, isBigEndian);
  return { name, { values.begin(), values.end() } };
}
} // namespace

StoredTransforms
ParseItkMatlab(std::string_view bytes, const std::filesystem::path & file)
{
  if (StartsWith(bytes, "MATLAB "))
  {
    throw OclFileError(file,
                       0,
                       "it is in a format of MATLAB 5 or later, as SPM's files are, and ITK's transforms are in that "
                       "of MATLAB 4; save the transform as a .tfm file, or as a matrix in text");
  }
  StoredTransforms stored;
  try
  {
    while (!bytes.empty())
    {
      RequireAtMost(OclFileLimits::ChainDepth, "transforms", stored.size(), file, 0);
      auto [name, parameters] = TakeColumn(bytes);
      stored.push_back({ 0, name, std::move(parameters), TakeColumn(bytes).second });
    }
  }
  catch (const std::invalid_argument & error)
  {
    throw DamagedTransformError(file, error.what());
  }
  return stored;
}
} // namespace itk::ocl::elx
