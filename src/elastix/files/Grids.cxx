// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/Grids.h"

#include "elastix/files/Words.h"

#include "vnl/algo/vnl_determinant.h"

#include <cmath>
#include <functional>
#include <numeric>

namespace itk::ocl::elx
{
namespace
{
using Numbers = std::vector<double>;

struct Fault
{
  std::string Key;
  std::string Cause;
};

std::optional<Fault>
FindFault(const GridDescription & grid, bool mayBeEmpty)
{
  constexpr auto   axis = static_cast<double>(OclFileLimits::GridAxis);
  constexpr double huge = OclFileLimits::Magnitude;
  const struct
  {
    const char *    Key;
    const Numbers & Values;
    bool            IsWhole;
    double          Least;
    double          Most;
  } ranges[] = { { "Size", grid.Size, true, mayBeEmpty ? 0.0 : 1.0, axis },
                 { "Index", grid.Start, true, -axis, axis },
                 { "Spacing", grid.Spacing, false, 1e-30, huge },
                 { "Origin", grid.Origin, false, -huge, huge },
                 { "Direction", grid.Direction, false, -1000, 1000 } };
  for (const auto & range : ranges)
  {
    for (const double value : range.Values)
    {
      if (value < range.Least || value > range.Most || (range.IsWhole && value != std::trunc(value)))
      {
        return Fault{ range.Key,
                      FormatNumber(value) + " is not a " + (range.IsWhole ? "whole " : "") + "number from " +
                        FormatNumber(range.Least) + " to the limit of " + FormatNumber(range.Most) };
      }
    }
  }
  if (std::accumulate(grid.Size.begin(), grid.Size.end(), 1.0, std::multiplies<>()) > OclFileLimits::GridPoints)
  {
    return Fault{ "Size",
                  "the grid has more than the limit of " + std::to_string(OclFileLimits::GridPoints) + " points" };
  }
  const auto dimension = static_cast<unsigned int>(grid.Size.size());
  if (std::abs(vnl_determinant(vnl_matrix<double>(grid.Direction.data(), dimension, dimension))) < 1e-6)
  {
    return Fault{ "Direction", "the matrix has no inverse" };
  }
  return std::nullopt;
}
} // namespace

GridDescription
GridDescription::FromKeys(const OclParameterMap & map, const std::string & prefix, unsigned int dimension)
{
  const auto read = [&](const std::string & key, double fallback) {
    return map.Has(prefix + key) ? map.GetNumbers(prefix + key, dimension) : Numbers(dimension, fallback);
  };
  GridDescription grid{ read("Size", 0), read("Index", 0), read("Spacing", 1), read("Origin", 0), {} };

  const std::string directionKey = prefix + "Direction";
  const Numbers     columns = map.Has(directionKey) ? map.GetNumbers(directionKey, dimension * dimension) : Numbers();
  for (unsigned int row = 0; row < dimension; ++row)
  {
    for (unsigned int column = 0; column < dimension; ++column)
    {
      grid.Direction.push_back(columns.empty() ? row == column : columns[column * dimension + row]);
    }
  }
  if (const auto fault = FindFault(grid, !map.Has(prefix + "Size")))
  {
    throw map.MakeError(prefix + fault->Key, fault->Cause);
  }
  return grid;
}

GridDescription
GridDescription::FromFixedParameters(const Numbers & fixed, unsigned int dimension)
{
  const auto      part = [&](unsigned int i) { return fixed.begin() + i * dimension; };
  GridDescription grid{
    { part(0), part(1) }, Numbers(dimension), { part(2), part(3) }, { part(1), part(2) }, { part(3), fixed.end() }
  };
  if (const auto fault = FindFault(grid, false))
  {
    throw std::invalid_argument("the grid's " + ToLower(fault->Key) + ": " + fault->Cause);
  }
  return grid;
}

Numbers
GridDescription::ToFixedParameters() const
{
  const std::size_t dimension = Size.size();
  Numbers           fixed = Size;
  for (std::size_t row = 0; row < dimension; ++row)
  {
    fixed.push_back(Origin[row]);
    for (std::size_t column = 0; column < dimension; ++column)
    {
      fixed.back() += Direction[row * dimension + column] * Spacing[column] * Start[column];
    }
  }
  fixed.insert(fixed.end(), Spacing.begin(), Spacing.end());
  fixed.insert(fixed.end(), Direction.begin(), Direction.end());
  return fixed;
}

std::uint64_t
GridDescription::CountPoints() const
{
  return static_cast<std::uint64_t>(std::accumulate(Size.begin(), Size.end(), 1.0, std::multiplies<>()));
}
} // namespace itk::ocl::elx
