// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/StoredTransforms.h"

#include "elastix/files/Syntax.h"
#include "elastix/files/TextFile.h"

#include "itk_H5Cpp.h"

#include <algorithm>

// Each of /TransformGroup/0, /TransformGroup/1 and so on has a type's name and, unless it is a composite, two lists.
namespace itk::ocl::elx
{
namespace
{
/** Enough for a field of 1024 x 1024 x 1024 vectors. */
constexpr std::uint64_t MostValues = std::uint64_t{ 1 } << 32;

std::string
ReadTypeName(const H5::Group & group)
{
  constexpr std::size_t longestName = 1000;
  const H5::DataSet     name = group.openDataSet("TransformType");
  if (name.getSpace().getSimpleExtentNpoints() != 1 || name.getStrType().getSize() > longestName)
  {
    throw std::invalid_argument("a TransformType is not one name");
  }
  std::string text;
  name.read(text, name.getStrType());
  return text.substr(0, text.find('\0'));
}

/** `total` counts the file's values. */
std::optional<std::vector<double>>
ReadList(const H5::Group & group, const std::string & suffix, std::uint64_t & total, const std::filesystem::path & file)
{
  // Older versions of ITK misspelt the names.
  for (const std::string & name : { "Transform" + suffix, "Tranform" + suffix })
  {
    if (H5Lexists(group.getId(), name.c_str(), H5P_DEFAULT) <= 0)
    {
      continue;
    }
    const H5::DataSet   list = group.openDataSet(name);
    const std::uint64_t count = list.getSpace().getSimpleExtentNpoints();
    total += std::min(count, MostValues + 1);
    RequireAtMost(MostValues, "values", total, file, 0);
    // HDF5 gives zeros for what was never written. Deflation shrinks data by a factor of at most 1032.
    if (count * sizeof(float) / 1032 > list.getStorageSize() || (count > 0 && list.getStorageSize() == 0) ||
        list.getStorageSize() > std::filesystem::file_size(file))
    {
      throw std::invalid_argument("it does not hold the " + std::to_string(count) + " values of its " + name);
    }
    std::vector<double> values(count);
    if (count > 0)
    {
      list.read(values.data(), H5::PredType::NATIVE_DOUBLE);
    }
    return values;
  }
  return std::nullopt;
}
} // namespace

StoredTransforms
ReadItkHdf5(const std::filesystem::path & file)
{
  RequireReadable(file);
  H5::Exception::dontPrint();
  try
  {
    const H5::H5File opened(file.string(), H5F_ACC_RDONLY);
    const H5::Group  all = opened.openGroup("/TransformGroup");
    // The composite itself does not count.
    RequireAtMost(OclFileLimits::ChainDepth, "transforms", std::max<hsize_t>(all.getNumObjs(), 1) - 1, file, 0);
    StoredTransforms stored;
    std::uint64_t    total = 0;
    for (hsize_t i = 0; i < all.getNumObjs(); ++i)
    {
      const H5::Group group = all.openGroup(std::to_string(i));
      stored.push_back({ 0,
                         ReadTypeName(group),
                         ReadList(group, "Parameters", total, file),
                         ReadList(group, "FixedParameters", total, file) });
    }
    return stored;
  }
  catch (const H5::Exception & error)
  {
    throw DamagedTransformError(file, error.getDetailMsg());
  }
  catch (const std::invalid_argument & error)
  {
    throw DamagedTransformError(file, error.what());
  }
}
} // namespace itk::ocl::elx
