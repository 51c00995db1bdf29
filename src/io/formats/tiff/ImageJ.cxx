// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/ImageJ.h"

#include "elastix/files/Words.h"
#include "io/Messages.h"
#include "io/Warnings.h"
#include "io/formats/tiff/Fields.h"
#include "io/formats/tiff/TiffLimits.h"

#include "itksys/SystemTools.hxx"

#include <fmt/format.h>

#include <algorithm>

namespace itk::ocl::io
{
namespace
{
constexpr std::array<const char *, 3> OriginKeys{ "xorigin", "yorigin", "zorigin" };

Fields
Parse(std::string description)
{
  std::replace(description.begin(), description.end(), '\r', '\n');
  if (static_cast<std::size_t>(std::count(description.begin(), description.end(), '\n')) >
      TiffLimits::DescriptionEntries)
  {
    throw TiffLimitError::OfDescription(TiffLimits::DescriptionEntries, "lines");
  }
  Fields fields;
  for (std::string_view rest = description; !rest.empty();)
  {
    const std::string_view line = elx::TakeLine(rest);
    if (const std::size_t equals = line.find('='); equals != std::string::npos)
    {
      fields[std::string(elx::Trim(line.substr(0, equals)))] = elx::Trim(line.substr(equals + 1));
    }
  }
  return fields;
}

void
ReadAxes(const Fields & fields, const TiffContents & contents, TiffStack & stack)
{
  const auto  count = [&](const char * key) { return std::max<std::size_t>(fields.GetCount(key).value_or(1), 1); };
  std::size_t channels = count("channels");
  const std::size_t slices = count("slices");
  const std::size_t frames = count("frames");
  const double      volumes = static_cast<double>(slices) * static_cast<double>(frames);
  // ImageJ counts the samples of 16-bit colour as channels.
  if (channels == contents.Pages[stack.Planes.front().Page].Format.Components &&
      volumes == static_cast<double>(stack.Planes.size()))
  {
    channels = 1;
  }
  const double product = static_cast<double>(channels) * volumes;
  const double images = fields.count("images") > 0 ? static_cast<double>(count("images")) : product;
  const bool   isComplete = ExtendTiffStack(contents, images, stack);
  if (product == static_cast<double>(stack.Planes.size()))
  {
    stack.Channels = channels;
    stack.Slices = slices;
    stack.Frames = frames;
    // Micro-Manager lists the pages as it acquired them.
    if (const std::string order = itksys::SystemTools::UpperCase(fields.GetText("order"));
        order.size() == 3 && std::is_permutation(order.begin(), order.end(), "CZT"))
    {
      SortTiffPlanes(order, stack);
    }
  }
  else if (product > 1 || (!isComplete && images > 1))
  {
    Warn(fmt::format("its ImageJ description has images={:.0f}, channels={}, slices={} and frames={}, which does not "
                     "fit its {} pages, so they are read as slices; check that the file is whole, and save it again",
                     images,
                     channels,
                     slices,
                     frames,
                     stack.Planes.size()));
  }
}
} // namespace

void
ReadImageJCalibration(const Fields & fields, TiffStack & stack)
{
  const std::string           unit = fields.GetText("unit");
  const std::optional<double> unitOfTags = stack.Resolution.GetUnitLength();
  for (unsigned int axis = 0; axis < 2; ++axis)
  {
    const std::optional<double> length = MillimetresIn(axis == 0 ? unit : fields.GetText("yunit", unit));
    // Many writers state inches by default, but none states centimetres without meaning them.
    if (stack.Resolution.Unit != RESUNIT_CENTIMETER && (length || !unitOfTags))
    {
      stack.Spacing[axis] = stack.Resolution.PixelSize[axis] * length.value_or(1);
    }
  }
  // ImageJ itself takes the tags at their word only beside "um".
  if (stack.Resolution.Unit == RESUNIT_CENTIMETER && unit != "um" && MillimetresIn(unit).value_or(10) != 10)
  {
    Warn("its resolution tags are in cm, but its ImageJ description has the unit " + Quote(unit) +
         "; the pixel size follows the tags; save it again if that is wrong");
  }

  // ImageJ leaves out a spacing of one unit.
  const std::optional<double> depth = fields.GetStep("spacing");
  const std::optional<double> length = MillimetresIn(fields.GetText("zunit", unit));
  stack.Spacing[2] = depth.value_or(1) * length.value_or(depth && unit.empty() ? unitOfTags.value_or(1) : 1);
  if (const std::optional<double> interval = fields.GetStep("finterval"); interval && stack.Frames > 1)
  {
    stack.Spacing[3] = *interval * SecondsIn(fields.GetText("tunit")).value_or(1);
  }
  for (unsigned int axis = 0; axis < OriginKeys.size(); ++axis)
  {
    // It is the index at which the coordinate is 0.
    stack.Origin[axis] = 0 - fields.GetNumber(OriginKeys[axis]).value_or(0) * stack.Spacing[axis];
  }
}

std::optional<TiffStack>
ReadImageJStack(TiffFile & file, const TiffContents & contents)
{
  if (contents.Description.rfind("ImageJ=", 0) != 0 && contents.Description.rfind("SCIFIO=", 0) != 0)
  {
    return std::nullopt;
  }
  const Fields fields = Parse(contents.Description);
  TiffStack    stack = StackMainPages(file, contents);
  stack.HasIndexedColour = fields.GetText("8bitcolor") == "true";
  ReadAxes(fields, contents, stack);
  ReadImageJCalibration(fields, stack);
  if (fields.count("cf") > 0)
  {
    // That is also how ImageJ saves signed integers of 16 bits.
    Warn("its values are read as stored, without the calibration that ImageJ shows them with (c0=" +
         Quote(fields.GetText("c0").substr(0, 40)) + "); to apply it, convert the image to 32-bit in ImageJ");
  }
  return stack;
}

std::string
MakeImageJDescription(const TiffStack & stack)
{
  // With images=N, ImageJ would take the pages to lie end to end, where libtiff puts directories between them.
  std::string text = "ImageJ=1.11a\n";
  for (const auto & [key, count] :
       { std::pair("channels", stack.Channels), std::pair("slices", stack.Slices), std::pair("frames", stack.Frames) })
  {
    text += count > 1 ? fmt::format("{}={}\n", key, count) : "";
  }
  text += stack.Channels > 1 || stack.Frames > 1 ? "hyperstack=true\n" : "";
  text += stack.Channels > 1 ? "mode=grayscale\n" : "";
  text += "unit=cm\n";
  text += stack.Slices > 1 || stack.Frames > 1 ? fmt::format("spacing={}\n", stack.Spacing[2] / 10) : "";
  text += stack.Frames > 1 ? fmt::format("finterval={}\n", stack.Spacing[3]) : "";
  for (unsigned int axis = 0; axis < OriginKeys.size(); ++axis)
  {
    text += stack.Origin[axis] != 0
              ? fmt::format("{}={}\n", OriginKeys[axis], -stack.Origin[axis] / stack.Spacing[axis])
              : "";
  }
  return text;
}
} // namespace itk::ocl::io
