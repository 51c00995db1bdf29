// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Cases.h"

#include "itkOclTransformChain.h"

#include <cmath>

namespace itk::ocl::elastix_test
{
namespace
{
using Map = OclParameterMap;

/** Makes stages for a fixed image of one dimension. */
class Stages
{
public:
  Stages(unsigned int dimension, fs::path folder)
    : m_Dimension(dimension)
    , m_Folder(std::move(folder))
    , m_Fixed(ObliqueGrid(dimension, 0.3))
  {}

  Map
  Translation() const
  {
    return Stage("TranslationTransform", Pick({ 1.234, -2.345 }, { 1.234, -2.345, 0.456 }));
  }

  Map
  Euler() const
  {
    return Centred("EulerTransform", Pick({ 0.21, 1.2, -2.3 }, { 0.21, -0.17, 0.13, 1.2, -2.3, 0.4 }));
  }

  Map
  Similarity() const
  {
    return Centred("SimilarityTransform", Pick({ 0.9, 0.21, 1.2, -2.3 }, { 0.1, -0.07, 0.05, 1.2, -2.3, 0.4, 0.9 }));
  }

  Map
  Affine() const
  {
    Numbers parameters = Noise(m_Dimension * (m_Dimension + 1), 0.15);
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      parameters[axis * (m_Dimension + 1)] += 1;
    }
    return Centred("AffineTransform", parameters);
  }

  /** Its grid ends inside the image, where the displacement jumps to zero. */
  Map
  BSpline(int order, const std::string & name = "BSplineTransform") const
  {
    const AnyGrid grid = CoarseGrid();
    Map           map = Stage(name, Noise(AnyImage(grid, {}).GetNumberOfPixels() * m_Dimension, 1.5));
    SetGrid(map, "Grid", grid);
    map.SetNumbers("BSplineTransformSplineOrder", { static_cast<double>(order) });
    return map;
  }

  Map
  Field(int order) const
  {
    const fs::path file = m_Folder / "field.mha";
    SaveNoise(file, CoarseGrid(), { ScalarType::Float64, m_Dimension, IOPixelEnum::VECTOR }, 1.5);
    Map map = Stage("DeformationFieldTransform", {});
    map.Erase("TransformParameters");
    map.Set("DeformationFieldFileName", { file });
    map.SetNumbers("DeformationFieldInterpolationOrder", { static_cast<double>(order) });
    return map;
  }

  Map
  AffineDti() const
  {
    return Centred(
      "AffineDTITransform",
      Pick({ 0.1, 0.05, -0.08, 1.1, 0.9, 2, -1 }, { 0.1, -0.2, 0.15, 0.05, -0.08, 0.1, 1.1, 0.9, 1.05, 2, -1, 3 }));
  }

  Map
  AffineLog() const
  {
    return Centred(
      "AffineLogTransform",
      Pick({ 0.1, -0.2, 0.15, -0.05, 2, -1 }, { 0.1, -0.2, 0.05, 0.15, -0.05, 0.1, 0, -0.1, 0.08, 2, -1, 3 }));
  }

  Map
  File(const Map & stage, const std::string & name) const
  {
    OclWriteTransformFile(*OclTransformChain({ stage }).GetAnyTransform(), m_Folder / name);
    Map map = Stage("File", {});
    map.Erase("NumberOfParameters");
    map.Erase("TransformParameters");
    map.Set("TransformFileName", { m_Folder / name });
    return map;
  }

  /** With the same value for each axis. */
  Map
  WithIndex(Map map, const std::string & key, double value) const
  {
    map.SetNumbers(key, Numbers(m_Dimension, value));
    return map;
  }

private:
  Numbers
  Pick(const Numbers & planar, const Numbers & spatial) const
  {
    return m_Dimension == 2 ? planar : spatial;
  }

  /** Offset so that no pixel lies on a knot or half-way between two, where round-off would decide the result. */
  AnyGrid
  CoarseGrid() const
  {
    AnyGrid grid = m_Fixed;
    for (io::Axis & axis : grid)
    {
      for (unsigned int row = 0; row < m_Dimension; ++row)
      {
        grid[row].Origin -= 2.3 * axis.Spacing * axis.Direction[row];
      }
      axis.Size = axis.Size / 4 + 2;
      axis.Spacing *= 4;
    }
    return grid;
  }

  static void
  SetGrid(Map & map, const std::string & prefix, const AnyGrid & grid)
  {
    std::map<std::string, Numbers> lists;
    for (const io::Axis & axis : grid)
    {
      lists["Size"].push_back(static_cast<double>(axis.Size));
      lists["Index"].push_back(0);
      lists["Spacing"].push_back(axis.Spacing);
      lists["Origin"].push_back(axis.Origin);
      lists["Direction"].insert(lists["Direction"].end(), axis.Direction.begin(), axis.Direction.end());
    }
    for (const auto & [key, values] : lists)
    {
      map.SetNumbers(prefix + key, values);
    }
  }

  Map
  Stage(const std::string & name, const Numbers & parameters) const
  {
    Map map = Map::Parse("(ResultImagePixelType float)(ResultImageFormat mha)(DefaultPixelValue -7)"
                         "(FixedInternalImagePixelType float)(MovingInternalImagePixelType float)");
    map.Set("Transform", { name });
    map.SetNumbers("NumberOfParameters", { static_cast<double>(parameters.size()) });
    map.SetNumbers("TransformParameters", parameters);
    map.Set("FixedImageDimension", { std::to_string(m_Dimension) });
    map.Set("MovingImageDimension", { std::to_string(m_Dimension) });
    SetGrid(map, "", m_Fixed);
    return map;
  }

  Map
  Centred(const std::string & name, const Numbers & parameters) const
  {
    Map map = Stage(name, parameters);
    map.SetNumbers("CenterOfRotationPoint", Pick({ 110, -30 }, { 108, -38, 45 }));
    return map;
  }

  unsigned int m_Dimension;
  fs::path     m_Folder;
  AnyGrid      m_Fixed;
};

Map
With(Map map, const std::string & entries)
{
  const Map changes = Map::Parse(entries);
  for (const auto & entry : changes.GetEntries())
  {
    map.Set(entry.Key, entry.Values);
  }
  return map;
}

using Chain = std::vector<Map>;
using Recipes = std::map<std::string, Chain (*)(const Stages &)>;
constexpr const char * add = "(HowToCombineTransforms Add)";
constexpr const char * noCosines = "(UseDirectionCosines false)";

// clang-format off
const Recipes debianRecipes{
  { "Translation", [](const Stages & s) { return Chain{ With(s.Translation(), "(FinalBSplineInterpolationOrder 1)") }; } },
  { "Euler", [](const Stages & s) { return Chain{ With(s.Euler(), "(FinalBSplineInterpolationOrder 0)") }; } },
  { "EulerZYX", [](const Stages & s) { return Chain{ With(s.Euler(), "(ComputeZYX true)(ResultImageFormat nii.gz)") }; } },
  { "AffineToShort", [](const Stages & s) { return Chain{ With(s.Affine(), "(ResultImagePixelType short)") }; } },
  { "BSpline1", [](const Stages & s) { return Chain{ s.BSpline(1) }; } },
  { "BSpline2", [](const Stages & s) { return Chain{ With(s.BSpline(2), "(FinalBSplineInterpolationOrder 5)") }; } },
  { "BSpline3", [](const Stages & s) { return Chain{ s.BSpline(3) }; } },
  { "RecursiveBSpline", [](const Stages & s) { return Chain{ s.BSpline(3, "RecursiveBSplineTransform") }; } },
  { "StartIndices", [](const Stages & s) { return Chain{ s.WithIndex(s.WithIndex(s.BSpline(2), "GridIndex", 1), "Index", 3) }; } },
  { "FieldNearest", [](const Stages & s) { return Chain{ s.Field(0) }; } },
  { "FieldLinear", [](const Stages & s) { return Chain{ s.Field(1), s.Euler() }; } },
  { "FieldWithoutCosines", [](const Stages & s) { return Chain{ With(s.Field(1), noCosines) }; } },
  { "Compose", [](const Stages & s) { return Chain{ s.Translation(), s.Euler(), s.BSpline(3), s.Affine() }; } },
  { "Add", [](const Stages & s) { return Chain{ s.Translation(), s.Euler(), With(s.BSpline(3), add), s.Affine() }; } },
  { "AddLinear", [](const Stages & s) { return Chain{ s.Euler(), With(s.Affine(), add) }; } },
  { "WithoutCosines", [](const Stages & s) { return Chain{ s.Euler(), With(s.BSpline(3), noCosines) }; } },
};

const Recipes currentRecipes{
  { "Similarity", [](const Stages & s) { return Chain{ s.Similarity() }; } },
  { "AffineDti", [](const Stages & s) { return Chain{ s.AffineDti() }; } },
  { "AffineLog", [](const Stages & s) { return Chain{ s.AffineLog() }; } },
  { "Nearest", [](const Stages & s) { return Chain{ With(s.Affine(), "(ResampleInterpolator FinalNearestNeighborInterpolator)") }; } },
  { "Linear", [](const Stages & s) { return Chain{ With(s.Affine(), "(ResampleInterpolator FinalLinearInterpolator)") }; } },
  { "FileH5", [](const Stages & s) { return Chain{ s.File(s.Euler(), "t.h5"), s.BSpline(3) }; } },
  { "FileTfm", [](const Stages & s) { return Chain{ s.File(s.Affine(), "t.tfm") }; } },
  { "Toml", [](const Stages & s) { return Chain{ s.Similarity(), s.BSpline(3) }; } },
};
// clang-format on
} // namespace

std::vector<std::string>
CaseNames(Release release)
{
  std::vector<std::string> names;
  for (const auto & recipe : release == Release::Debian ? debianRecipes : currentRecipes)
  {
    names.push_back(recipe.first);
  }
  return names;
}

fs::path
WriteCase(const std::string & name, unsigned int dimension, const fs::path & folder)
{
  fs::create_directories(folder);
  SaveNoise(folder / "moving.mha", ObliqueGrid(dimension, 0.4), { ScalarType::Float32 }, 500);
  SavePoints(folder / "points.txt", ObliqueGrid(dimension, 0.3));
  const auto  recipe = (debianRecipes.count(name) != 0 ? debianRecipes : currentRecipes).at(name);
  const Chain chain = recipe(Stages(dimension, fs::absolute(folder)));
  // Debian's transformix looks for a name with no folder only in its working folder.
  setenv("ITK_OCL_ABSOLUTE_PATHS", "1", 1);
  fs::path last = OclTransformChain(chain).Write(folder, name == "Toml" ? Map::Syntax::Toml : Map::Syntax::Text);
  unsetenv("ITK_OCL_ABSOLUTE_PATHS");
  return last;
}

void
SavePoints(const fs::path & file, const AnyGrid & grid)
{
  constexpr std::size_t count = 100;
  const Numbers         noise = Noise(count * grid.size(), 0.6);
  std::string           text = "point\n" + std::to_string(count) + '\n';
  for (std::size_t i = 0; i < count; ++i)
  {
    for (std::size_t row = 0; row < grid.size(); ++row)
    {
      double coordinate = grid[row].Origin;
      for (std::size_t column = 0; column < grid.size(); ++column)
      {
        const io::Axis & axis = grid[column];
        coordinate += (0.5 + noise[i * grid.size() + column]) * axis.Size * axis.Spacing * axis.Direction[row];
      }
      text += std::to_string(coordinate) + (row + 1 < grid.size() ? ' ' : '\n');
    }
  }
  Save(file, text);
}
} // namespace itk::ocl::elastix_test
