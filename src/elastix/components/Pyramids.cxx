// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Components.h"

#include <algorithm>

namespace itk::ocl::elx
{
namespace
{
using Kind = reg::PyramidOptions::Kind;
using Axes = std::vector<unsigned int>;

/** A value for each level and axis, each from the last of the keys that is long enough to have it. If some are missing,
 * elastix drops the whole schedule, unless it is told to print no warnings: then they keep their defaults. */
template <typename TRow>
std::vector<TRow>
ReadSchedule(const ParameterReader & keys, const ParameterReader::Names & names, const Axes & axes, bool mustNotRise)
{
  constexpr bool    isOfFactors = std::is_same_v<TRow, Extent>;
  const std::size_t levels = ReadLevelCount(keys);
  const std::size_t dimension = axes.size();
  const auto        findKey = [&](std::size_t entry) {
    return std::find_if(
      names.rbegin(), names.rend(), [&](const std::string & key) { return keys.AtEntryOf(key, entry); });
  };
  if (findKey(0) == names.rend())
  {
    return {};
  }
  if (findKey(levels * dimension - 1) == names.rend())
  {
    const bool isDropped = keys.At(0).Flag("PrintErrorMessages");
    keys.Warn(*findKey(0),
              "it has " + std::to_string(keys.Count(*findKey(0))) + " values where the levels and axes need " +
                std::to_string(levels * dimension) +
                (isDropped     ? ", so it is ignored, as in elastix"
                 : isOfFactors ? ", so the rest keep their defaults"
                               : ", so the rest are 0"));
    if (isDropped)
    {
      return {};
    }
  }

  std::vector<TRow> rows(levels);
  for (std::size_t entry = 0; entry < levels * dimension; ++entry)
  {
    const std::size_t level = entry / dimension;
    auto &            value = rows[level][axes[entry % dimension]];
    const auto        key = findKey(entry);
    if (key == names.rend())
    {
      value = isOfFactors ? 1 << (levels - 1 - level) : 0;
      continue;
    }
    const ParameterReader here = keys.AtEntryOf(*key, entry).value_or(keys);
    value = isOfFactors ? here.Integer(*key, 0) : here.Number(*key, 0, 1e9);
    // A pyramid that shrinks reads a factor of 0 as 1.
    if (const auto before = rows[level > 0 ? level - 1 : 0][axes[entry % dimension]];
        mustNotRise && value > before && (!isOfFactors || value > 1))
    {
      here.Warn(*key, "a value rises from one level to the next, so it is cut to the one before, as in elastix");
      value = before;
    }
  }
  return rows;
}

template <Kind VKind>
reg::PyramidOptions
ReadFactors(const ParameterReader & keys, const std::string & side, const Axes & axes)
{
  return { VKind,
           ReadSchedule<Extent>(keys,
                                { "ImagePyramidSchedule", side + "ImagePyramidSchedule", "Schedule" },
                                axes,
                                VKind != Kind::Smoothing) };
}

reg::PyramidOptions
ReadGeneric(const ParameterReader & keys, const std::string & side, const Axes & axes)
{
  const ParameterReader::Names sigmaKeys{ "ImagePyramidSmoothingSchedule", side + "ImagePyramidSmoothingSchedule" };
  reg::PyramidOptions          options{ Kind::Generic,
                               ReadSchedule<Extent>(keys,
                                                    { "ImagePyramidRescaleSchedule",
                                                               "ImagePyramidSchedule",
                                                               side + "ImagePyramidRescaleSchedule",
                                                               side + "ImagePyramidSchedule" },
                                                    axes,
                                                    true),
                               ReadSchedule<Coordinates>(keys, sigmaKeys, axes, true),
                               keys.At(0).Flag("ImagePyramidUseShrinkImageFilter") };

  // No factor is greater than those of the first level.
  const bool shrinks = options.factors.empty()
                         ? ReadLevelCount(keys) > 1
                         : *std::max_element(options.factors[0].begin(), options.factors[0].end()) > 1;
  // elastix compares the sigmas with its initial zeros before it cuts those that rise.
  if (shrinks && !options.sigmas.empty() &&
      ReadSchedule<Coordinates>(keys, sigmaKeys, axes, false) == std::vector<Coordinates>(options.sigmas.size()))
  {
    keys.Warn(sigmaKeys[keys.Count(sigmaKeys[1]) > 0 ? 1 : 0],
              "all sigmas are 0, so the default ones are used, as in elastix; give tiny sigmas for no smoothing");
    options.sigmas.clear();
  }
  return options;
}

reg::PyramidOptions
ReadOpenCL(const ParameterReader & keys, const std::string & side, const Axes & axes)
{
  reg::PyramidOptions options = ReadGeneric(keys, side, axes);
  options.isMadeOnHost = !keys.At(0).Flag("OpenCL" + side + "GenericImagePyramidUseOpenCL");
  return options;
}

const ComponentTable<decltype(ReadGeneric)> &
GetPyramids()
{
  static const Keys generic{
    { "ImagePyramidRescaleSchedule FixedImagePyramidRescaleSchedule MovingImagePyramidRescaleSchedule",
      "",
      "The factors. A key for one side overrides a key for both, and otherwise a key without `Rescale` overrides one "
      "with it." },
    { "ImagePyramidSmoothingSchedule FixedImagePyramidSmoothingSchedule MovingImagePyramidSmoothingSchedule",
      "",
      "Physical sigmas, for each level and axis. They must not rise. By default, and if all are 0, they are half the "
      "factors, in pixels, or 0 if all factors are 1." },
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
      { "Schedule",
        "",
        "Overrides both, usually after a label such as `FixedImagePyramid1`. Not for the Generic pyramids." },
      { "PrintErrorMessages",
        "true",
        "If false, a schedule that is too short counts as far as it goes, and is not ignored. It silences nothing." } },
    ListComponents(GetPyramids())
  };
}

reg::PyramidOptions
ReadPyramid(const ParameterReader & keys, std::size_t number, const std::string & side, const RegistrationImage & image)
{
  return ReadComponent(keys, side + "ImagePyramid", number, GetPyramids(), side, reg::ListAxes(image));
}
} // namespace itk::ocl::elx
