// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/SeriesStages.h"

#include "elastix/files/Grids.h"
#include "elastix/files/Words.h"
#include "registration/series/TimeNodes.h"

#include <cmath>

namespace itk::ocl::elx
{
namespace
{
constexpr const char * parametersKey = "TransformParameters";

/** A stage as transforms of space at some nodes in time. */
struct SeriesStage
{
  /** That of one frame, without parameters. */
  OclParameterMap      map;
  reg::TimeNodes       time;
  std::vector<Numbers> parameters;

  OclAnyTransform::Pointer
  Build(double when) const
  {

    Numbers sum(parameters.front().size());
    for (const reg::TimeNodes::Tap & tap : time.Weigh(when))
    {
      std::transform(
        sum.begin(), sum.end(), parameters[tap.node].begin(), sum.begin(), [&tap](double before, double value) {
          return before + tap.weight * value;
        });
    }
    std::vector<std::filesystem::path> noFiles;
    std::vector<std::string>           noWarnings;
    return BuildStage(map, { {}, true, noFiles, noWarnings, &sum });
  }
};

bool
IsStack(const OclParameterMap & map)
{
  return map.GetString("Transform", "").find("StackTransform") != std::string::npos;
}

void
SplitStack(const OclParameterMap & map, const Numbers & parameters, SeriesStage & stage)
{
  constexpr const char * countKey = "NumberOfSubTransforms";
  const auto             count = map.GetInteger(countKey, 1, OclFileLimits::GridAxis);
  const auto             length = static_cast<std::int64_t>(parameters.size()) / count;
  if (length == 0 || length * count != static_cast<std::int64_t>(parameters.size()))
  {
    throw map.MakeError(
      countKey, "the " + std::to_string(parameters.size()) + " parameters cannot be shared equally among so many");
  }
  stage.time = { static_cast<int>(count), map.GetNumber("StackOrigin"), map.GetNumber("StackSpacing") };
  if (!(stage.time.spacing > 0))
  {
    throw map.MakeError("StackSpacing", "expected a number above 0");
  }
  for (auto first = parameters.begin(); first != parameters.end(); first += length)
  {
    stage.parameters.emplace_back(first, first + length);
  }
  std::string name = map.GetString("Transform");
  stage.map.Set("Transform", { name.erase(name.find("Stack"), std::strlen("Stack")) });
}

void
SplitSpline(const OclParameterMap & map, const Numbers & parameters, unsigned int timeAxis, SeriesStage & stage)
{
  const unsigned int dimension = timeAxis + 1;
  for (const char * key : { "GridSize", "GridSpacing", "GridOrigin" })
  {
    map.GetNumbers(key, dimension);
  }
  const auto grid = GridDescription::FromKeys(map, "Grid", dimension);
  if (parameters.size() != dimension * grid.CountPoints())
  {
    throw map.MakeError(parametersKey,
                        "this grid needs " + std::to_string(dimension * grid.CountPoints()) +
                          " parameters, but there are " + std::to_string(parameters.size()));
  }

  Numbers direction;
  for (unsigned int entry = 0; entry < dimension * dimension; ++entry)
  {
    const unsigned int row = entry % dimension;
    const unsigned int column = entry / dimension;
    const double       cosine = grid.Direction[row * dimension + column];
    if (row < timeAxis && column < timeAxis)
    {
      direction.push_back(cosine);
    }
    else if (std::abs(cosine - (row == column ? 1 : 0)) > 1e-6)
    {
      throw map.MakeError("GridDirection",
                          "the last axis is taken as time, which must run forward, and apart from space");
    }
  }
  stage.map.SetNumbers("GridDirection", direction);
  for (const auto & [key, values] : { std::pair("GridSize", &grid.Size),
                                      std::pair("GridIndex", &grid.Start),
                                      std::pair("GridSpacing", &grid.Spacing),
                                      std::pair("GridOrigin", &grid.Origin) })
  {
    stage.map.SetNumbers(key, { values->begin(), values->end() - 1 });
  }
  stage.map.Erase("UseCyclicTransform");

  const double spacing = grid.Spacing.back();
  stage.time = { static_cast<int>(grid.Size.back()),
                 grid.Origin.back() + spacing * grid.Start.back(),
                 spacing,
                 static_cast<int>(map.GetInteger("BSplineTransformSplineOrder", 1, 3, 3)),
                 map.GetBool("UseCyclicTransform", false) };
  map.GetInteger("GridSize", stage.time.order + 1, OclFileLimits::GridAxis, {}, timeAxis);

  // The parameters run along x, y, z and time, and then through the displacement's components.
  const auto length = static_cast<std::int64_t>(grid.CountPoints()) / stage.time.count;
  auto       next = parameters.begin();
  stage.parameters.resize(stage.time.count);
  for (std::int64_t block = 0; block < std::int64_t{ timeAxis } * stage.time.count; ++block, next += length)
  {
    Numbers & ofNode = stage.parameters[block % stage.time.count];
    ofNode.insert(ofNode.end(), next, next + length);
  }

  // elastix's cyclic B-spline ignores those of time.
  const auto movesTime = [spacing](double shift) { return std::abs(shift) > 1e-6 * spacing; };
  if (!stage.time.isCyclic && std::any_of(next, parameters.end(), movesTime))
  {
    throw map.MakeError(parametersKey,
                        "this B-spline moves points along its last axis, which is time in a series; register again "
                        "with 0 as the last of MovingImageDerivativeScales");
  }
}

SeriesStage
ReadSeriesStage(const OclParameterMap & map, unsigned int dimension, const StageContext & context)
{
  const std::string name = map.GetString("Transform");
  if (map.Has("ITKTransformParameters") ||
      (!IsStack(map) && name != "BSplineTransform" && name != "RecursiveBSplineTransform"))
  {
    throw map.MakeError(
      "Transform",
      name +
        " cannot be a stage of a series, whose last axis is time; give a stack transform or a B-spline, with "
        "TransformParameters" +
        (dimension == 4 ? ", or resample the series with a 3D transform, which moves all frames alike" : ""));
  }
  const Numbers parameters = ReadTransformParameters(map, context);
  if (!std::all_of(
        parameters.begin(), parameters.end(), [](double value) { return std::abs(value) <= OclFileLimits::Magnitude; }))
  {
    throw map.MakeError(parametersKey,
                        "a parameter is not a number within the limit of " + FormatNumber(OclFileLimits::Magnitude));
  }

  SeriesStage stage{ map, {}, {} };
  stage.map.Erase(parametersKey);
  stage.map.Erase("UseBinaryFormatForTransformationParameters");
  stage.map.SetNumbers("FixedImageDimension", { dimension - 1.0 });
  stage.map.SetNumbers("MovingImageDimension", { dimension - 1.0 });
  if (IsStack(map))
  {
    map.GetChoice(
      "Transform",
      { "TranslationStackTransform", "EulerStackTransform", "AffineLogStackTransform", "BSplineStackTransform" });
    SplitStack(map, parameters, stage);
  }
  else
  {
    SplitSpline(map, parameters, dimension - 1, stage);
  }

  // A fault of the frames' map should show now.
  stage.Build(stage.time.first);
  return stage;
}
} // namespace

bool
IsSeriesMap(const OclParameterMap & map)
{
  const bool isSpline = map.GetString("Transform", "").find("BSplineTransform") != std::string::npos;
  const bool is4D = map.GetString("FixedImageDimension", map.Count("Size") == 4 ? "4" : "") == "4";
  return IsStack(map) || is4D ||
         (isSpline && (map.GetBool("UseCyclicTransform", false) || map.Count("GridSize") == 4)) ||
         map.GetString("ResampleInterpolator", "") == "FinalReducedDimensionBSplineInterpolator";
}

OclAnyTransform::Pointer
AppendSeriesStage(const OclAnyTransform * before, const OclParameterMap & map, const StageContext & context)
{
  // Hand-written files often leave the dimension out.
  const bool looks4D = map.Count("Size") == 4 || map.Count("GridSize") == (IsStack(map) ? 3 : 4);
  const auto dimension = static_cast<unsigned int>(map.GetInteger("FixedImageDimension", 3, 4, looks4D ? 4 : 3));
  map.GetInteger("MovingImageDimension", dimension, dimension, dimension);
  if (before && before->GetInputSpaceDimension() != dimension)
  {
    throw map.MakeError("Transform", "its dimension is not that of its initial transform");
  }
  map.GetChoice("HowToCombineTransforms", { "Compose", "Add" }, "Compose");

  const auto stage = std::make_shared<const SeriesStage>(ReadSeriesStage(map, dimension, context));
  const auto build = [stage, earlier = before ? FramesOf(*before) : TransformAtTime()](double time) {
    std::vector<OclAnyTransform::Pointer> steps;
    if (earlier)
    {
      steps.push_back(earlier(time));
    }
    AppendStep(steps, *stage->Build(time), stage->map);
    return OclComposeTransforms(steps);
  };
  return MakeSeriesTransform(build, dimension);
}
} // namespace itk::ocl::elx
