// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Components.h"
#include "elastix/components/KernelSplines.h"
#include "registration/series/SeriesTransform.h"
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
MakeEulerStage(const ParameterReader & keys, const RegistrationImage & fixed, const reg::LinearOptions & options)
{
  const bool isZyx = keys.Flag("ComputeZYX");
  Stage      stage{ { reg::EulerTransform(options, isZyx), {} }, {}, true };
  if (fixed.dimension == 3)
  {
    stage.transformEntries.Set("ComputeZYX", { isZyx ? "true" : "false" });
  }
  return stage;
}

Stage
ReadEuler(const ParameterReader & keys, const RegistrationImage & fixed)
{
  return MakeEulerStage(keys, fixed, ReadLinearOptions(keys, fixed));
}

/** Physical, along each of those axes. */
Coordinates
ReadControlPointSpacing(const ParameterReader &           keys,
                        const RegistrationImage &         fixed,
                        const std::vector<unsigned int> & axes,
                        int                               level)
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
  const bool        isByAxis = count >= levels * axes.size();
  if (fixed.CountFrames() > 1 && axes.back() != reg::FrameAxis && count == levels * (axes.size() + 1))
  {
    keys.Fail(schedule, "it has a value for time at each level, but each frame has a grid of its own; leave those out");
  }
  if (count > 0 && count != levels && count != levels * axes.size())
  {
    const std::string need = "it has " + std::to_string(count) + " values, where one for each level makes " +
                             std::to_string(levels) + " and one for each level and axis " +
                             std::to_string(levels * axes.size());
    count < levels || (isByAxis && count % axes.size() != 0) ? keys.Fail(schedule, need)
                                                             : keys.Warn(schedule, need + "; the first are used");
  }

  Coordinates spacing = reg::LengthsOfColumns(fixed.grid.indexToPoint);
  spacing[reg::FrameAxis] = fixed.frameInterval;
  for (std::size_t position = 0; position < axes.size(); ++position)
  {
    double & along = spacing[axes[position]];
    along = keys.Has(inPixels) ? along * keys.At(position).Positive(inPixels) : keys.At(position).Positive(inUnits);
    along *= count > 0 ? keys.At(isByAxis ? level * axes.size() + position : level).Positive(schedule)
                       : std::exp2(static_cast<int>(levels) - 1 - level);
  }
  return spacing;
}

reg::BSplineOptions
ReadSplineOptions(const ParameterReader & keys, const RegistrationImage & fixed, const std::vector<unsigned int> & axes)
{
  reg::BSplineOptions options{ {}, keys.Integer("BSplineTransformSplineOrder", 1, 3) };
  for (int level = 0; level < ReadLevelCount(keys); ++level)
  {
    options.levels.push_back(
      { ReadControlPointSpacing(keys, fixed, axes, level), keys.At(level).Integer("PassiveEdgeWidth", 0) });
  }
  return options;
}

Stage
ReadBSpline(const ParameterReader & keys, const RegistrationImage & fixed)
{
  const reg::BSplineOptions options = ReadSplineOptions(keys, fixed, reg::ListAxes(fixed));
  const bool                isCyclic = keys.Flag("UseCyclicTransform");
  Stage                     stage{ { reg::BSplineTransform(options), {} }, {}, false };
  if (fixed.CountFrames() > 1)
  {
    reg::TimeSplineOptions time{ {}, options.order, isCyclic };
    for (const reg::BSplineOptions::Level & level : options.levels)
    {
      time.spacings.push_back(level.spacing[reg::FrameAxis] / fixed.frameInterval);
    }
    stage.options.transform = reg::TimeSplineTransform(stage.options.transform, time);
  }
  else if (isCyclic)
  {
    keys.Fail("UseCyclicTransform", "a cycle needs a series; give a 3D or 4D image whose last axis is time");
  }
  stage.transformEntries.SetNumbers("BSplineTransformSplineOrder", { 1.0 * options.order });
  stage.transformEntries.Set("UseCyclicTransform", { isCyclic ? "true" : "false" });
  return stage;
}

Stage
ReadKernelSpline(const ParameterReader & keys, const RegistrationImage & fixed)
{
  const std::string        kind = keys.Choice("SplineKernelType", ListSplineKernels(fixed.dimension));
  const double             ratio = keys.Number("SplinePoissonRatio", -1, 0.5);
  reg::KernelSplineOptions options = DescribeSplineKernel(kind, ratio);
  options.stiffness = keys.Number("SplineRelaxationFactor", 0);

  Stage stage{ { reg::KernelSplineTransform(options), {} }, {}, false, true };
  stage.transformEntries.Set("SplineKernelType", { kind });
  stage.transformEntries.SetNumbers("SplinePoissonRatio", { ratio });
  stage.transformEntries.SetNumbers("SplineRelaxationFactor", { options.stiffness });
  return stage;
}

/** The frames start where they are, and share the centre and the scales. */
reg::LinearOptions
ReadFrameOptions(const ParameterReader & keys, const RegistrationImage & fixed, std::size_t parameterCount)
{
  constexpr double   usualScale = 10'000;
  reg::LinearOptions options;
  options.alignsCentres = false;
  options.centreOfRotation = ReadCentre(keys, fixed);
  options.estimatesScales =
    keys.Flag("AutomaticScalesEstimationStackTransform") || keys.Flag("AutomaticScalesEstimation");
  const std::size_t count = options.estimatesScales ? 0 : keys.Count("Scales");
  const bool        isForAllFrames = count == parameterCount * fixed.CountFrames();
  for (std::size_t position = 0; position < count; ++position)
  {
    options.scales.push_back(keys.At(position).Number("Scales"));
    if (isForAllFrames && options.scales.back() != options.scales[position % parameterCount])
    {
      keys.Fail("Scales", "the frames have different scales; give all the same");
    }
  }
  options.scales.resize(isForAllFrames ? parameterCount : std::max<std::size_t>(count, 1), usualScale);
  return options;
}

Stage
ReadTranslationStack(const ParameterReader &, const RegistrationImage &)
{
  reg::LinearOptions options;
  options.alignsCentres = options.estimatesScales = false;
  return { { reg::StackTransform(reg::TranslationTransform(options)), {} }, {}, true };
}

Stage
ReadEulerStack(const ParameterReader & keys, const RegistrationImage & fixed)
{
  Stage stage = MakeEulerStage(keys, fixed, ReadFrameOptions(keys, fixed, 3 * (fixed.dimension - 1)));
  stage.options.transform = reg::StackTransform(stage.options.transform, true);
  return stage;
}

Stage
ReadAffineLogStack(const ParameterReader & keys, const RegistrationImage & fixed)
{
  const reg::LinearOptions options = ReadFrameOptions(keys, fixed, fixed.dimension * (fixed.dimension + 1));
  return { { reg::StackTransform(reg::AffineLogTransform(options)), {} }, {}, true };
}

Stage
ReadBSplineStack(const ParameterReader & keys, const RegistrationImage & fixed)
{
  std::vector<unsigned int> space = reg::ListAxes(fixed);
  space.resize(fixed.dimension);
  const reg::BSplineOptions options = ReadSplineOptions(keys, fixed, space);
  Stage                     stage{ { reg::StackTransform(reg::BSplineTransform(options)), {} }, {}, false };
  stage.transformEntries.SetNumbers("BSplineTransformSplineOrder", { 1.0 * options.order });
  return stage;
}

Keys
ListSplineKeys(const Keys & own = {})
{
  Keys keys{ { "BSplineTransformSplineOrder", "3", "From 1 to 3." },
             { "FinalGridSpacingInPhysicalUnits", "8", "The spacing of the control points, for each axis." },
             { "FinalGridSpacingInVoxels", "", "The same in the fixed image's pixels. Give only one of the two." },
             { "GridSpacingSchedule",
               "",
               "Factors of that for each level, or each level and axis. By default they halve down to 1." },
             { "PassiveEdgeWidth", "0", "So many control points at each edge hardly move." } };
  keys.insert(keys.end(), own.begin(), own.end());
  return keys;
}

const ComponentTable<decltype(ReadEuler)> &
GetTransforms()
{
  static const Key                                 order{ "ComputeZYX",
                          "false",
                          "In 3D, rotates about x, y and z in that order, and not about y, x and z." };
  static const Key                                 stackScales{ "AutomaticScalesEstimationStackTransform",
                                "false",
                                "Another name for `AutomaticScalesEstimation`." };
  static const ComponentTable<decltype(ReadEuler)> transforms{
    { { "TranslationTransform", "A shift.", {} }, ReadTranslation },
    { { "EulerTransform", "A rotation and a shift.", { order } }, ReadEuler },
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
        "A free-form deformation on a grid of control points. In a [series](series.md), the grid spans time too.",
        ListSplineKeys({ { "UseCyclicTransform",
                           "false",
                           "Takes the last axis as time, in which the first frame follows the last." } }) },
      ReadBSpline },
    { { "SplineKernelTransform",
        "A spline through the points of `-fp`. Its parameters are where they go, and start at those of `-mp`.",
        { { "SplineKernelType",
            "ThinPlateSpline",
            "Or `VolumeSpline`, `ElasticBodySpline` or `ElasticBodyReciprocalSpline`. In 2D, it is always a thin "
            "plate, which may also be called `ThinPlateR2LogRSpline`." },
          { "SplineRelaxationFactor", "0", "Above 0, the spline only approximates its points." },
          { "SplinePoissonRatio", "0.3", "Of the elastic bodies." } } },
      ReadKernelSpline },
    { { "TranslationStackTransform", "A shift for each frame of a [series](series.md).", {} }, ReadTranslationStack },
    { { "EulerStackTransform",
        "A rotation and a shift for each frame. By default, an angle has the scale 10000.",
        { order, stackScales } },
      ReadEulerStack },
    { { "AffineLogStackTransform",
        "An affine transform for each frame. By default, an entry of the logarithm has the scale 10000.",
        { stackScales } },
      ReadAffineLogStack },
    { { "BSplineStackTransform", "A B-spline for each frame. Its keys have no value for time.", ListSplineKeys() },
      ReadBSplineStack }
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
