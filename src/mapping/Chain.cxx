// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/Chain.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
bool
IsSeparable(const Affine & map)
{
  return std::all_of(map.matrix.begin(), map.matrix.end(), [](const Coordinates & row) {
    return std::count(row.begin(), row.end(), 0.0) + 1 >= MaximumDimension;
  });
}

void
Accumulate(Route & sum, double share, const Route & term)
{
  sum.affine = AddScaled(sum.affine, share, term.affine);
  sum.isSeparable = sum.isSeparable && term.isSeparable;
  sum.gains.resize(std::max(sum.gains.size(), term.gains.size()));
  for (std::size_t step = 0; step < term.gains.size(); ++step)
  {
    sum.gains[step] = AddScaled(sum.gains[step], share, term.gains[step]);
  }
}
} // namespace

Affine
AddScaled(const Affine & a, double share, const Affine & b)
{
  Affine sum = a;
  for (unsigned int row = 0; row < MaximumDimension; ++row)
  {
    sum.offset[row] += share * b.offset[row];
    for (unsigned int column = 0; column < MaximumDimension; ++column)
    {
      sum.matrix[row][column] += share * b.matrix[row][column];
    }
  }
  return sum;
}

Route
Route::Then(const Affine & map) const
{
  Route next{ map.After(affine), gains, isSeparable && IsSeparable(map), stock };
  for (Affine & gain : next.gains)
  {
    gain = Affine{ map.matrix, {} }.After(gain);
  }
  return next;
}

Chain::Chain(const OutputMapping & mapping)
{
  const Route start{ Affine::Identity(), {}, IsSeparable(mapping.output.indexToPoint), mapping.stockPoint };
  exit = this->Follow(mapping.transform, start);
  if (isOpaque)
  {
    isOpaque = true;
    steps.clear();
    exit = start;
  }
}

bool
Chain::IsBoundedByNodes() const
{
  return !isOpaque && std::none_of(steps.begin(), steps.end(), [](const Step & step) {
    return step.deformation->kind == Deformation::Kind::Landmarks;
  });
}

Route
Chain::Follow(const TransformTree & tree, const Route & entry)
{
  if (isOpaque)
  {
    return {};
  }
  Route route = entry;
  switch (tree.kind)
  {
    case TransformTree::Kind::Linear:
      route = entry.Then(tree.affine);
      break;
    case TransformTree::Kind::KernelSpline:
      route = entry.Then(tree.affine);
      [[fallthrough]];
    case TransformTree::Kind::Deformation:
      steps.push_back({ &tree.deformation, entry });
      route.gains.resize(steps.size());
      route.gains.back() = Affine::Identity();
      isOpaque = steps.size() > MostDeformations;
      break;
    case TransformTree::Kind::Sequence:
      for (const TransformTree & part : tree.parts)
      {
        route = this->Follow(part, route);
      }
      break;
    case TransformTree::Kind::Sum:
      for (const TransformTree & part : tree.parts)
      {
        Accumulate(route, 1, this->Follow(part, entry));
        Accumulate(route, -1, entry);
      }
      break;
    case TransformTree::Kind::Opaque:
      isOpaque = true;
      break;
  }
  route.stock = [&tree, before = entry.stock](const Extent & pixel) { return tree.stockMap(before(pixel)); };
  return route;
}
} // namespace itk::ocl
