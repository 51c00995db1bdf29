// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Components.h"

namespace itk::ocl::elx
{
namespace
{
using Kind = reg::PyramidOptions::Kind;

/** A value for each level and axis, from the last of the keys that has enough. Empty if none has. */
template <typename TRow>
std::vector<TRow>
ReadSchedule(const ParameterReader & keys, const ParameterReader::Names & names, unsigned int dimension)
{
  std::vector<TRow> rows;
  const std::size_t needed = ReadLevelCount(keys) * dimension;
  for (const std::string & key : names)
  {
    const std::size_t count = keys.Count(key);
    if (count > 0 && count < needed)
    {
      keys.Warn(key,
                "it has " + std::to_string(count) + " values where the levels and axes need " + std::to_string(needed) +
                  ", so it is ignored, as in elastix");
    }
    for (std::size_t entry = 0; count >= needed && entry < needed; ++entry)
    {
      rows.resize(needed / dimension);
      rows[entry / dimension][entry % dimension] =
        std::is_same_v<TRow, Extent> ? keys.At(entry).Integer(key, 0) : keys.At(entry).Number(key, 0, 1e9);
    }
  }
  return rows;
}

template <Kind VKind>
reg::PyramidOptions
ReadFactors(const ParameterReader & keys, const std::string & side, unsigned int dimension)
{
  ParameterReader::Names names{ "ImagePyramidSchedule", side + "ImagePyramidSchedule", "Schedule" };
  if (VKind == Kind::Generic)
  {
    names.insert(names.end(), { "ImagePyramidRescaleSchedule", side + "ImagePyramidRescaleSchedule" });
  }
  return { VKind, ReadSchedule<Extent>(keys, names, dimension) };
}

reg::PyramidOptions
ReadGeneric(const ParameterReader & keys, const std::string & side, unsigned int dimension)
{
  reg::PyramidOptions options = ReadFactors<Kind::Generic>(keys, side, dimension);
  options.sigmas = ReadSchedule<Coordinates>(
    keys, { "ImagePyramidSmoothingSchedule", side + "ImagePyramidSmoothingSchedule" }, dimension);
  options.picksPixels = keys.At(0).Flag("ImagePyramidUseShrinkImageFilter");
  return options;
}

reg::PyramidOptions
ReadOpenCL(const ParameterReader & keys, const std::string & side, unsigned int dimension)
{
  reg::PyramidOptions options = ReadGeneric(keys, side, dimension);
  options.isMadeOnHost = !keys.At(0).Flag("OpenCL" + side + "GenericImagePyramidUseOpenCL");
  return options;
}

const ComponentTable<decltype(ReadGeneric)> &
GetPyramids()
{
  static const Keys generic{
    { "ImagePyramidRescaleSchedule FixedImagePyramidRescaleSchedule MovingImagePyramidRescaleSchedule",
      "",
      "Overrides the factors." },
    { "ImagePyramidSmoothingSchedule FixedImagePyramidSmoothingSchedule MovingImagePyramidSmoothingSchedule",
      "",
      "Physical sigmas, for each level and axis. By default they are half the factors, in pixels." },
    { "ImagePyramidUseShrinkImageFilter", "false", "Picks pixels, in place of interpolating." }
  };
  static const Keys openCL = [] {
    Keys keys = generic;
    keys.push_back({ "OpenCLFixedGenericImagePyramidUseOpenCL OpenCLMovingGenericImagePyramidUseOpenCL",
                     "true",
                     "If false, the host makes the levels." });
    return keys;
  }();
  static const ComponentTable<decltype(ReadGeneric)> pyramids{
    { { "FixedSmoothingImagePyramid MovingSmoothingImagePyramid", "Smooths, and does not shrink.", {} },
      ReadFactors<Kind::Smoothing> },
    { { "FixedShrinkingImagePyramid MovingShrinkingImagePyramid", "Shrinks, and does not smooth.", {} },
      ReadFactors<Kind::Shrinking> },
    { { "FixedRecursiveImagePyramid MovingRecursiveImagePyramid", "Smooths and shrinks the next finer level.", {} },
      ReadFactors<Kind::Recursive> },
    { { "FixedGenericImagePyramid MovingGenericImagePyramid",
        "Smooths and shrinks, each by a schedule of its own.",
        generic },
      ReadGeneric },
    { { "OpenCLFixedGenericImagePyramid OpenCLMovingGenericImagePyramid", "The same.", openCL }, ReadOpenCL }
  };
  return pyramids;
}
} // namespace

KeySection
ListPyramidKeys()
{
  return {
    "Pyramids",
    { { "FixedImagePyramid", "FixedSmoothingImagePyramid", "One of the components below, or one for each metric." },
      { "MovingImagePyramid", "MovingSmoothingImagePyramid", "The same for the moving image." },
      { "ImagePyramidSchedule", "", "A factor for each level and axis. By default they halve down to 1." },
      { "FixedImagePyramidSchedule MovingImagePyramidSchedule", "", "Overrides that for one side." },
      { "Schedule", "", "Overrides both, usually after a label such as `FixedImagePyramid1`." } },
    ListComponents(GetPyramids())
  };
}

reg::PyramidOptions
ReadPyramid(const ParameterReader & keys, std::size_t number, const std::string & side, unsigned int dimension)
{
  return ReadComponent(keys, side + "ImagePyramid", number, GetPyramids(), side, dimension);
}
} // namespace itk::ocl::elx
