// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/run/TransformMap.h"

#include "elastix/files/NamedFiles.h"
#include "elastix/run/WorkingSpace.h"

namespace itk::ocl::elx
{
namespace
{
template <typename TValue>
std::vector<double>
FirstOf(const std::array<TValue, MaximumDimension> & values, unsigned int dimension)
{
  return { values.begin(), values.begin() + dimension };
}

void
SetGridKeys(OclParameterMap & map, const std::string & prefix, const Grid & grid, unsigned int dimension)
{
  const Coordinates   spacing = reg::LengthsOfColumns(grid.indexToPoint);
  std::vector<double> direction;
  for (unsigned int entry = 0; entry < dimension * dimension; ++entry)
  {
    const unsigned int axis = entry / dimension;
    direction.push_back(grid.indexToPoint.matrix[entry % dimension][axis] / spacing[axis]);
  }
  map.SetNumbers(prefix + "Size", FirstOf(grid.region.size, dimension));
  map.SetNumbers(prefix + "Index", FirstOf(grid.region.index, dimension));
  map.SetNumbers(prefix + "Spacing", FirstOf(spacing, dimension));
  map.SetNumbers(prefix + "Origin", FirstOf(grid.indexToPoint.offset, dimension));
  map.SetNumbers(prefix + "Direction", direction);
}

void
SetTransformKeys(OclParameterMap & map, const reg::TransformResult & result, unsigned int dimension)
{
  map.SetNumbers("NumberOfParameters", { static_cast<double>(result.parameters.size()) });
  map.SetNumbers("TransformParameters", result.parameters);
  if (result.centre)
  {
    map.SetNumbers("CenterOfRotationPoint", FirstOf(*result.centre, dimension));
  }
  if (result.controlPoints)
  {
    SetGridKeys(map, "Grid", *result.controlPoints, dimension);
  }
  if (!result.landmarks.empty())
  {
    map.SetNumbers("FixedImageLandmarks", result.landmarks);
  }
}

void
SetSeriesKeys(OclParameterMap &            map,
              const reg::TransformResult & result,
              const reg::TimeNodes &       time,
              SeriesGrid                   series)
{
  if (time.order == 0 || !result.controlPoints)
  {
    SetTransformKeys(map, result, series.timeAxis);
    map.SetNumbers("NumberOfSubTransforms", { 1.0 * time.count });
    map.SetNumbers("StackOrigin", { series.start });
    map.SetNumbers("StackSpacing", { series.interval });
    return;
  }

  // To elastix, this is a B-spline with one more axis, along which it displaces nothing.
  series.frame = *result.controlPoints;
  series.count = time.count;
  series.start = series.GetTime(time.first);
  series.interval *= time.spacing;
  const std::int64_t   length = series.frame.region.PixelCount();
  reg::TransformResult whole{ std::vector<double>(length * time.count * (series.timeAxis + 1)), {}, series.Join() };
  for (std::int64_t block = 0; block < std::int64_t{ time.count } * series.timeAxis; ++block)
  {
    const std::int64_t place = block % series.timeAxis * time.count + block / series.timeAxis;
    std::copy_n(result.parameters.begin() + block * length, length, whole.parameters.begin() + place * length);
  }
  SetTransformKeys(map, whole, series.timeAxis + 1);
}
} // namespace

OclParameterMap
MakeTransformMap(const OclParameterMap &      parameters,
                 const RegistrationImage &    fixed,
                 const reg::TransformResult & result,
                 const OclParameterMap &      entries)
{
  OclParameterMap map;
  const auto      copy = [&](const char * key, const char * fallback) {
    map.Set(key, { parameters.GetString(key, fallback) });
  };
  const auto copyFlag = [&](const char * key, bool fallback) {
    map.Set(key, { parameters.GetBool(key, fallback) ? "true" : "false" });
  };

  copy("Transform", "");
  if (result.time)
  {
    SetSeriesKeys(map, result, *result.time, FindWorkingSeries(fixed, parameters.GetBool("UseDirectionCosines", true)));
  }
  else
  {
    SetTransformKeys(map, result, fixed.dimension);
  }
  for (const OclParameterMap::Entry & entry : entries.GetEntries())
  {
    map.Set(entry.Key, entry.Values);
  }
  LinkMap(map, {});
  map.Set("UseBinaryFormatForTransformationParameters", { "false" });
  copy("HowToCombineTransforms", "Compose");

  map.SetNumbers("FixedImageDimension", { 1.0 * fixed.dimension });
  map.SetNumbers("MovingImageDimension", { 1.0 * fixed.dimension });
  copy("FixedInternalImagePixelType", "float");
  copy("MovingInternalImagePixelType", "float");
  SetGridKeys(map, "", fixed.grid, fixed.dimension);
  copyFlag("UseDirectionCosines", true);

  // Most builds of transformix lack the OpenCL resampler.
  map.Set("Resampler", { "DefaultResampler" });
  copy("ResampleInterpolator", "FinalBSplineInterpolator");
  map.SetNumbers("FinalBSplineInterpolationOrder", { parameters.GetNumber("FinalBSplineInterpolationOrder", 3) });
  map.SetNumbers("DefaultPixelValue", { parameters.GetNumber("DefaultPixelValue", 0) });
  copy("ResultImageFormat", "mhd");
  copy("ResultImagePixelType", "short");
  copyFlag("CompressResultImage", false);
  return map;
}
} // namespace itk::ocl::elx
