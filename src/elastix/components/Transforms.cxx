// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Components.h"
#include "registration/transforms/BSpline.h"
#include "registration/transforms/Linear.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::elx
{
namespace
{
std::optional<Coordinates>
ReadCentre(const ParameterReader & keys, const RegistrationImage & fixed)
{
  const std::string key = keys.FirstOf({ "CenterOfRotation", "CenterOfRotationPoint" });
  if (!keys.Has(key))
  {
    return {};
  }
  if (keys.Count(key) < fixed.dimension)
  {
    keys.Fail(key, "give a coordinate for each of the " + std::to_string(fixed.dimension) + " axes");
  }
  Coordinates centre{};
  for (unsigned int axis = 0; axis < fixed.dimension; ++axis)
  {
    centre[axis] = keys.At(axis).Number(key);
  }
  return key == "CenterOfRotation" ? fixed.grid.indexToPoint(centre) : centre;
}

reg::LinearOptions
ReadInitialization(const ParameterReader & keys)
{
  using Method = reg::LinearOptions::CentreMethod;
  const std::string method = keys.Choice("AutomaticTransformInitializationMethod",
                                         { "GeometricalCenter", "CenterOfGravity", "Origins", "GeometryTop" });

  reg::LinearOptions options;
  options.centreMethod = method == "CenterOfGravity" ? Method::Gravity
                         : method == "Origins"       ? Method::Origins
                         : method == "GeometryTop"   ? Method::Top
                                                     : Method::Geometrical;
  if (options.centreMethod == Method::Gravity && keys.Flag("CenterOfGravityUsesLowerThreshold"))
  {
    options.gravityThreshold = keys.Number("LowerThresholdForCenterGravity");
  }
  options.alignsCentres = keys.Flag("AutomaticTransformInitialization");
  return options;
}

std::vector<double>
ReadScales(const ParameterReader & keys)
{
  // That is more than any linear transform has parameters.
  constexpr std::size_t mostScales = 13;
  std::vector<double>   scales;
  while (scales.size() < std::min(keys.Count("Scales"), mostScales))
  {
    scales.push_back(keys.At(scales.size()).Number("Scales"));
  }
  return scales;
}

reg::LinearOptions
ReadLinearOptions(const ParameterReader & keys, const RegistrationImage & fixed)
{
  reg::LinearOptions options = ReadInitialization(keys);
  options.centreOfRotation = ReadCentre(keys, fixed);
  options.estimatesScales = keys.Flag("AutomaticScalesEstimation");
  options.scales = options.estimatesScales ? std::vector<double>() : ReadScales(keys);
  return options;
}

template <reg::TransformFactory (*VMake)(const reg::LinearOptions &)>
Stage
ReadLinear(const ParameterReader & keys, const RegistrationImage & fixed)
{
  return { { VMake(ReadLinearOptions(keys, fixed)), {} }, {}, true };
}

template <reg::TransformFactory (*VMake)(const reg::LinearOptions &)>
Stage
ReadWithEstimatedScales(const ParameterReader & keys, const RegistrationImage & fixed)
{
  reg::LinearOptions options = ReadInitialization(keys);
  options.centreOfRotation = ReadCentre(keys, fixed);
  options.knownScales = ReadScales(keys);
  return { { VMake(options), {} }, {}, true };
}

Stage
ReadTranslation(const ParameterReader & keys, const RegistrationImage &)
{
  reg::LinearOptions options = ReadInitialization(keys);
  options.estimatesScales = keys.Flag("AutomaticScalesEstimation");
  if (keys.Has("Scales") && !options.estimatesScales)
  {
    keys.Warn("Scales", "a translation has no scales, so this key is ignored, as in elastix");
  }
  return { { reg::TranslationTransform(options), {} }, {}, true };
}

Stage
ReadEuler(const ParameterReader & keys, const RegistrationImage & fixed)
{
  const bool isZyx = keys.Flag("ComputeZYX");
  Stage      stage{ { reg::EulerTransform(ReadLinearOptions(keys, fixed), isZyx), {} }, {}, true };
  if (fixed.dimension == 3)
  {
    stage.transformEntries.Set("ComputeZYX", { isZyx ? "true" : "false" });
  }
  return stage;
}

/** Physical. */
Coordinates
ReadControlPointSpacing(const ParameterReader & keys, const RegistrationImage & fixed, int level)
{
  constexpr const char * inPixels = "FinalGridSpacingInVoxels";
  constexpr const char * inUnits = "FinalGridSpacingInPhysicalUnits";
  constexpr const char * schedule = "GridSpacingSchedule";
  if (keys.Has(inPixels) && keys.Has(inUnits))
  {
    keys.Fail(inPixels, std::string("give only one of this key and ") + inUnits);
  }

  const std::size_t levels = ReadLevelCount(keys);
  const std::size_t count = keys.Count(schedule);
  const bool        isByAxis = count >= levels * fixed.dimension;
  if (count > 0 && count != levels && count != levels * fixed.dimension)
  {
    const std::string need = "it has " + std::to_string(count) + " values, where one for each level makes " +
                             std::to_string(levels) + " and one for each level and axis " +
                             std::to_string(levels * fixed.dimension);
    count < levels || (isByAxis && count % fixed.dimension != 0) ? keys.Fail(schedule, need)
                                                                 : keys.Warn(schedule, need + "; the first are used");
  }

  Coordinates spacing = reg::LengthsOfColumns(fixed.grid.indexToPoint);
  for (unsigned int axis = 0; axis < fixed.dimension; ++axis)
  {
    spacing[axis] =
      keys.Has(inPixels) ? spacing[axis] * keys.At(axis).Positive(inPixels) : keys.At(axis).Positive(inUnits);
    spacing[axis] *= count > 0 ? keys.At(isByAxis ? level * fixed.dimension + axis : level).Positive(schedule)
                               : std::exp2(static_cast<int>(levels) - 1 - level);
  }
  return spacing;
}

Stage
ReadBSpline(const ParameterReader & keys, const RegistrationImage & fixed)
{
  reg::BSplineOptions options{ {}, keys.Integer("BSplineTransformSplineOrder", 1, 3) };
  for (int level = 0; level < ReadLevelCount(keys); ++level)
  {
    options.levels.push_back(
      { ReadControlPointSpacing(keys, fixed, level), keys.At(level).Integer("PassiveEdgeWidth", 0) });
  }
  Stage stage{ { reg::BSplineTransform(options), {} }, {}, false };
  stage.transformEntries.SetNumbers("BSplineTransformSplineOrder", { 1.0 * options.order });
  stage.transformEntries.Set("UseCyclicTransform", { "false" });
  return stage;
}

const ComponentTable<decltype(ReadEuler)> &
GetTransforms()
{
  static const ComponentTable<decltype(ReadEuler)> transforms{
    { { "TranslationTransform", "A shift.", {} }, ReadTranslation },
    { { "EulerTransform",
        "A rotation and a shift.",
        { { "ComputeZYX", "false", "In 3D, rotates about x, y and z in that order, and not about y, x and z." } } },
      ReadEuler },
    { { "SimilarityTransform", "A rotation, a uniform scale and a shift.", {} }, ReadLinear<reg::SimilarityTransform> },
    { { "AffineTransform", "A matrix and a shift.", {} }, ReadLinear<reg::AffineTransform> },
    { { "AffineDTITransform",
        "The same from angles, shears and scales. The parameters' scales are estimated, but for each of `Scales` that "
        "is above 0.",
        {} },
      ReadWithEstimatedScales<reg::AffineDtiTransform> },
    { { "AffineLogTransform", "The same from the matrix's logarithm, with scales as for `AffineDTITransform`.", {} },
      ReadWithEstimatedScales<reg::AffineLogTransform> },
    { { "BSplineTransform RecursiveBSplineTransform",
        "A free-form deformation on a grid of control points.",
        { { "BSplineTransformSplineOrder", "3", "From 1 to 3." },
          { "FinalGridSpacingInPhysicalUnits", "8", "The spacing of the control points, for each axis." },
          { "FinalGridSpacingInVoxels", "", "The same in the fixed image's pixels. Give only one of the two." },
          { "GridSpacingSchedule",
            "",
            "Factors of that for each level, or each level and axis. By default they halve down to 1." },
          { "PassiveEdgeWidth", "0", "So many control points at each edge hardly move." } } },
      ReadBSpline }
  };
  return transforms;
}
} // namespace

KeySection
ListTransformKeys()
{
  return {
    "Transforms",
    { { "Transform", "", "Required. One of the components below." },
      { "HowToCombineTransforms",
        "Compose",
        "With `Add`, the displacement is added to that of the initial transform." },
      { "AutomaticTransformInitialization",
        "false",
        "A linear transform with no initial transform starts with the shift between the images' centres." },
      { "AutomaticTransformInitializationMethod",
        "GeometricalCenter",
        "Or `CenterOfGravity`, `Origins` or, in 3D, `GeometryTop`." },
      { "CenterOfGravityUsesLowerThreshold", "false", "Pixels that reach the threshold then weigh 1, and the rest 0." },
      { "LowerThresholdForCenterGravity", "500", "That threshold." },
      { "CenterOfRotation", "", "An index of the fixed image. By default it is that image's centre." },
      { "CenterOfRotationPoint", "", "The same as a physical point." },
      { "AutomaticScalesEstimation",
        "false",
        "Scales a linear transform's parameters by how far they move the pixels." },
      { "Scales",
        "",
        "Otherwise one for each parameter, or one for all but the shifts. By default a shift has 1, a uniform scale "
        "10000, and the rest 100000. A translation ignores it." } },
    ListComponents(GetTransforms())
  };
}

Stage
ReadTransform(const ParameterReader & keys, const RegistrationImage & fixed)
{
  return ReadComponent(keys, "Transform", 0, GetTransforms(), fixed);
}
} // namespace itk::ocl::elx
