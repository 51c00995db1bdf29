// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/Tifffile.h"

#include "io/Warnings.h"
#include "io/formats/tiff/ImageJ.h"
#include "io/formats/tiff/TiffLimits.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace itk::ocl::io
{
namespace
{
struct ArrayAxis
{
  char        Name{};
  std::size_t Size{};
};

struct ArrayDescription
{
  std::vector<ArrayAxis> Axes; ///< The slowest first.
  bool                   HasOneDirectory{};
  Fields                 Calibration; ///< Scripts give ImageJ's keys even where they do not ask for its format.
};

std::optional<ArrayDescription>
Parse(const std::string & text)
{
  using nlohmann::json;
  std::size_t entries = 0;
  bool        isInShape = false;
  // Users' metadata may be large, and is skipped.
  const auto isWanted = [&](int depth, json::parse_event_t event, const json & value) {
    if (depth > TiffLimits::DescriptionDepth)
    {
      throw TiffLimitError::OfDescription(TiffLimits::DescriptionDepth, "levels of nesting");
    }
    if (depth == 1 && event == json::parse_event_t::key)
    {
      isInShape = value == "shape";
      return isInShape || value == "axes" || value == "truncated" || value == "spacing" || value == "unit";
    }
    if (isInShape && ++entries > TiffLimits::DescriptionEntries)
    {
      throw TiffLimitError::OfDescription(TiffLimits::DescriptionEntries, "axes");
    }
    return depth <= 1 || isInShape;
  };
  const json root = text.rfind('{', 0) == 0 ? json::parse(text, isWanted, false) : json();
  if (!root.is_object() || !root.contains("shape") || !root["shape"].is_array())
  {
    return std::nullopt;
  }
  const json &      shape = root["shape"];
  const std::string names = root.contains("axes") && root["axes"].is_string() ? root["axes"].get<std::string>() : "";
  ArrayDescription  array{ {}, root.contains("truncated") && root["truncated"] == true, {} };
  if (root.contains("spacing") && root["spacing"].is_number())
  {
    array.Calibration["spacing"] = root["spacing"].dump();
    array.Calibration["unit"] =
      root.contains("unit") && root["unit"].is_string() ? root["unit"].get<std::string>() : "";
  }
  for (std::size_t i = 0; i < shape.size(); ++i)
  {
    if (!shape[i].is_number_unsigned())
    {
      return std::nullopt;
    }
    if (shape[i] != 1)
    {
      array.Axes.push_back({ names.size() == shape.size() ? names[i] : '?', shape[i].get<std::size_t>() });
    }
  }
  return array;
}

double
Multiply(const std::vector<ArrayAxis> & axes)
{
  double product = 1;
  for (const ArrayAxis & axis : axes)
  {
    product *= static_cast<double>(axis.Size);
  }
  return product;
}

/** Drops the axes that lie within a page. Returns false if no such axes make up the page. */
bool
DropAxesOfPage(std::vector<ArrayAxis> & axes, const TiffPage & page)
{
  const unsigned int samples = page.Format.Kind == IOPixelEnum::COMPLEX ? 1 : page.Format.Components;
  double             rest = static_cast<double>(page.Width) * page.Height * samples;
  for (; rest > 1 && !axes.empty(); axes.pop_back())
  {
    rest /= static_cast<double>(axes.back().Size);
  }
  return rest == 1;
}

/** Calls each axis C, Z or T. As with ITK's arrays, the fastest without such a name is Z, and the next is T. */
void
NameAxes(std::vector<ArrayAxis> & axes)
{
  if (axes.size() > 3)
  {
    throw std::runtime_error(fmt::format("its array has {} axes of pages, which is more than channels, slices and "
                                         "frames; split it along its first axis",
                                         axes.size()));
  }
  std::string              unused = "ZTC";
  std::vector<ArrayAxis *> unnamed;
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis)
  {
    if (const std::size_t place = unused.find(axis->Name); place != std::string::npos)
    {
      unused.erase(place, 1);
    }
    else
    {
      unnamed.push_back(&*axis);
    }
  }
  if (unnamed.size() == 3)
  {
    unused = "CZT";
    Warn("its description does not name its axes, so they are taken for frames, slices and channels; if that is wrong, "
         "save it again with tifffile's metadata={'axes': ...}");
  }
  for (std::size_t i = 0; i < unnamed.size(); ++i)
  {
    unnamed[i]->Name = unused[i];
  }
}

void
Arrange(const std::vector<ArrayAxis> & axes, TiffStack & stack)
{
  std::string order;
  stack.Slices = 1;
  for (const ArrayAxis & axis : axes)
  {
    order.insert(order.begin(), axis.Name);
    (axis.Name == 'C' ? stack.Channels : axis.Name == 'Z' ? stack.Slices : stack.Frames) = axis.Size;
  }
  SortTiffPlanes(order, stack);
}
} // namespace

std::optional<TiffStack>
ReadTifffileStack(TiffFile & file, const TiffContents & contents)
{
  std::optional<ArrayDescription> array = Parse(contents.Description);
  if (!array)
  {
    return std::nullopt;
  }
  TiffStack stack = StackMainPages(file, contents);
  if (!array->Calibration.empty())
  {
    ReadImageJCalibration(array->Calibration, stack);
  }
  if (!DropAxesOfPage(array->Axes, contents.Pages[stack.Planes.front().Page]))
  {
    return stack;
  }
  const double count = Multiply(array->Axes);
  if (array->HasOneDirectory ? ExtendTiffStack(contents, count, stack)
                             : count == static_cast<double>(stack.Planes.size()))
  {
    NameAxes(array->Axes);
    Arrange(array->Axes, stack);
  }
  // Slices that were appended one at a time each have a description of their own.
  else if (count > 1)
  {
    Warn(fmt::format("its description has an array of {:.0f} pages, but the file has {}, which are all read as slices; "
                     "check that it is whole, and save one array in each file",
                     count,
                     stack.Planes.size()));
  }
  return stack;
}
} // namespace itk::ocl::io
