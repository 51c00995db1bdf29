// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/RigidityKeys.h"

#include "registration/metrics/Rigidity.h"

#include <algorithm>

namespace itk::ocl::elx
{
namespace
{
/** False if the box that holds one grid, along the axes of the other, misses the other. */
bool
MayOverlap(const Grid & one, const Grid & other, unsigned int dimension)
{
  const auto boxOf = [dimension](const Region & region) {
    std::array<Coordinates, 2> box{};
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      box[0][axis] = static_cast<double>(region.index[axis]) - 0.5;
      box[1][axis] = box[0][axis] + static_cast<double>(region.size[axis]);
    }
    return box;
  };
  const auto [low, high] = reg::MapBox(other.pointToIndex.After(one.indexToPoint), boxOf(one.region));
  const auto [first, end] = boxOf(other.region);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    if (high[axis] <= first[axis] || low[axis] >= end[axis])
    {
      return false;
    }
  }
  return true;
}

std::optional<std::size_t>
FindRigidityImage(const ParameterReader & keys, const std::string & side, const reg::Inputs & inputs)
{
  const std::string name = ReadRigidityImageName(keys, side);
  if (const std::string use = "Use" + side + "RigidityImage"; name.empty())
  {
    if (keys.Has(use) && keys.Flag(use))
    {
      keys.Warn(use,
                "there is no " + side +
                  "RigidityImageName, so no such image is used; with neither image, the whole transform is kept rigid");
    }
    return std::nullopt;
  }
  const auto found = std::find(inputs.rigidityNames.begin(), inputs.rigidityNames.end(), name);
  if (found == inputs.rigidityNames.end())
  {
    keys.Fail(side + "RigidityImageName",
              "the registration has no image of this name; give it with SetRigidityImage()");
  }
  const std::size_t         number = found - inputs.rigidityNames.begin();
  const RegistrationImage & image = (side == "Fixed" ? inputs.fixed : inputs.moving).front();
  if (!MayOverlap(inputs.rigidities[number].grid, image.grid, image.dimension))
  {
    keys.Warn(side + "RigidityImageName",
              "that image lies outside " + reg::NameOf(inputs, image) +
                ", so it keeps nothing rigid; check their origins and directions");
  }
  return number;
}
} // namespace

const Keys &
ListRigidityKeys()
{
  static const Keys keys{
    { "LinearityConditionWeight", "1", "The weight of the second derivatives." },
    { "OrthonormalityConditionWeight", "1", "That of the strain." },
    { "PropernessConditionWeight", "1", "That of the change of volume." },
    { "UseLinearityCondition UseOrthonormalityCondition UsePropernessCondition",
      "true",
      "If false, that weight is 0." },
    { "FixedRigidityImageName MovingRigidityImageName",
      "",
      "A file with values from 0, for what may deform, to 1. With both, the greater counts. With neither, all is "
      "rigid." },
    { "UseFixedRigidityImage UseMovingRigidityImage", "", "If false, that file is not read." },
    { "DilateRigidityImages", "true", "Dilates them with a box." },
    { "DilationRadiusMultiplier", "1", "Its radius in pixels is this times the control points' physical spacing." }
  };
  return keys;
}

std::string
ReadRigidityImageName(const ParameterReader & keys, const std::string & side)
{
  const ParameterReader first = keys.At(0);
  const std::string     use = "Use" + side + "RigidityImage";
  const std::string     name = side + "RigidityImageName";
  return (!first.Has(use) || first.Flag(use)) && first.Has(name) ? first.Text(name) : "";
}

reg::Metric
ReadRigidity(const ParameterReader & keys, const reg::Inputs & inputs, bool appliesInitial)
{
  const auto weightOf = [&keys](const std::string & condition) {
    return keys.Flag("Use" + condition + "Condition") ? keys.Number(condition + "ConditionWeight", 0) : 0;
  };
  reg::RigidityOptions options{ weightOf("Linearity"), weightOf("Orthonormality"), weightOf("Properness") };
  options.images.fixed = FindRigidityImage(keys.At(0), "Fixed", inputs);
  options.images.moving = FindRigidityImage(keys.At(0), "Moving", inputs);
  if ((options.images.fixed || options.images.moving) && keys.Flag("DilateRigidityImages"))
  {
    options.images.dilation = keys.Number("DilationRadiusMultiplier", 0);
  }
  options.appliesInitial = appliesInitial;
  return reg::Rigidity(options);
}
} // namespace itk::ocl::elx
