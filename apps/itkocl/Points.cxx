// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Places.h"
#include "PointInverse.h"
#include "TransformTask.h"
#include "Voxels.h"

#include "io/Messages.h"
#include "io/OutputFolder.h"
#include "io/Warnings.h"

#include <fmt/core.h>

#include <algorithm>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** As in elastix, an index is rounded. */
void
PlaceIndices(PointList & points, const TransformTask & task, const PointSource & source, bool isInverse)
{
  const AnyGrid & axes = isInverse ? task.Grids.Moving : task.Grids.Fixed;
  if (axes.empty())
  {
    throw OclFileError(
      source.File,
      0,
      fmt::format(R"(these are indices of the {0} image; give that image as --{0}, or start the file with "point")",
                  isInverse ? "moving" : "fixed"));
  }
  const Voxels voxels(axes);
  for (Coordinates & point : points)
  {
    std::transform(point.begin(), point.end(), point.begin(), [](double index) { return std::floor(index + 0.5); });
    point = voxels.GetGrid().indexToPoint(point);
  }
}

/** `points` lie in the fixed space. */
void
WarnIfBeyondReach(const PointList & points, const Reach & reach, const PointSource & source)
{
  const auto isBeyond = [&](const Coordinates & point) { return !reach.Contains(point); };
  if (const auto count = std::count_if(points.begin(), points.end(), isBeyond); count != 0)
  {
    Warn(fmt::format("{} of the {} points of {} lie beyond the transform's reach, where it does not deform; the first "
                     "is number {}; check --space and --inverse",
                     count,
                     points.size(),
                     Quote(source.File),
                     1 + (std::find_if(points.begin(), points.end(), isBeyond) - points.begin())));
  }
}

PointList
MapForward(const PointList & points, const TransformTask & task, const PointSource & source)
{
  const Reach reach(*task.Transform);
  PointList   moved(points.size());
  ForEachInParallel(points.size(), [&](std::size_t i) { moved[i] = reach.GetMap()(points[i]); });
  WarnIfBeyondReach(points, reach, source);
  return moved;
}

PointList
MapBackward(const PointList & targets, const TransformTask & task, const PointSource & source)
{
  constexpr int       iterations = 100;
  const PointInverse  inverse(*task.Transform);
  PointList           found(targets.size());
  std::vector<double> misses(targets.size());
  // It stands in for the size of a point near the origin.
  const double size = inverse.GetReach().IsBounded() ? DistanceBetween(inverse.GetReach().MakeLattice(2).front(),
                                                                       inverse.GetReach().MakeLattice(2).back())
                                                     : 1;
  ForEachInParallel(targets.size(), [&](std::size_t i) {
    const Coordinates & target = targets[i];
    const Coordinates   start = inverse.Guess(target);
    const double        roundOff = 1e-14 * (size + DistanceBetween(target, {}) + DistanceBetween(start, {}));
    const double        mostError = 1e6 * roundOff;
    found[i] = inverse.SearchContinued(target, start, roundOff, iterations);
    if (!(inverse.MeasureError(found[i], target) <= mostError))
    {
      const auto inRim = inverse.SearchRim(target, found[i], mostError);
      found[i] = inRim ? *inRim : inverse.SearchBeyondReach(target, mostError).value_or(found[i]);
    }
    const double error = inverse.MeasureError(found[i], target);
    misses[i] = error <= mostError ? 0 : error;
  });

  WarnIfBeyondReach(found, inverse.GetReach(), source);
  if (const auto count = misses.size() - std::count(misses.begin(), misses.end(), 0); count != 0)
  {
    const auto worst = std::max_element(misses.begin(), misses.end());
    Warn(fmt::format(
      "{} of the {} points of {} have no inverse, and get an estimate; the error is up to {:.3g}, at point number {}",
      count,
      targets.size(),
      Quote(source.File),
      *worst,
      1 + (worst - misses.begin())));
  }
  return found;
}
} // namespace

void
RunPoints(const TransformTask & task, const PointSource & source, bool isInverse)
{
  RequireSamePointFormat(source.File, task.Output);
  if (!task.Output.has_filename())
  {
    throw std::runtime_error("cannot write " + Quote(task.Output) + ": it names a folder; give the name of a file");
  }
  PathList inputs = task.Inputs;
  inputs.push_back(source.File);
  OutputFolder folder(task.Output.parent_path());
  folder.RequireReplaceable(task.Output.filename(), inputs);

  PointFile file = ReadPointFile(source);
  if (file.AreIndices)
  {
    PlaceIndices(file.Points, task, source, isInverse);
  }
  folder.AddText(task.Output.filename(),
                 file.Rewrite((isInverse ? MapBackward : MapForward)(file.Points, task, source)));
  folder.Commit(inputs);
}
} // namespace itk::ocl::apps
