// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Brightness.h"
#include "PlainGrids.h"
#include "Subcommands.h"
#include "Voxels.h"
#include "io/ItkImages.h"
#include "io/ReadImage.h"
#include "io/ValueSummary.h"
#include "io/Warnings.h"
#include "io/WriteImage.h"

#include "itkOclForegroundMask.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
struct MaskOptions
{
  std::string          Input;
  std::string          Output;
  OclForegroundOptions Foreground;
};

/** What stands for a value that is not finite. An image that was stripped has no background of its own. */
float
BackgroundOf(const ValueSummary & values, const OclForegroundOptions & options)
{
  if (options.Threshold)
  {
    const auto threshold = static_cast<float>(*options.Threshold);
    return options.IsDark ? std::nextafter(threshold, HUGE_VALF) : threshold;
  }
  const double usual = options.IsDark ? values.Greatest : std::min(values.Least, 0.0);
  const bool   isAlsoTheSubject = usual == (options.IsDark ? values.Least : values.Greatest);
  return static_cast<float>(isAlsoTheSubject ? usual + (options.IsDark ? 1 : -1) * (std::abs(usual) / 2 + 1) : usual);
}

/** Scanners pad a CT far below air outside their circle, and Otsu's method would find that circle. */
void
RaisePaddingToAir(AnyImage & brightness, double least)
{
  constexpr float air = -1000;
  constexpr float noise = 100;
  constexpr float highestPadding = -1500;
  if (least > highestPadding)
  {
    return;
  }
  const auto    count = static_cast<std::ptrdiff_t>(brightness.GetNumberOfPixels());
  float * const first = ValuesOf(brightness);
  const auto    padding = std::count(first, first + count, static_cast<float>(least));
  const auto    inAir = std::count_if(first, first + count, [](float value) { return std::abs(value - air) < noise; });
  if (100 * padding >= count && 10 * inAir >= count - padding)
  {
    std::replace_if(
      first, first + count, [](float value) { return value < air - noise; }, air);
    fmt::print("The value {:g} is the padding of a CT, and counts as air\n", least);
  }
}

template <unsigned int VDimension>
std::string
FindMask(const MaskOptions & options, const AnyImage & brightness, const AnyGrid & grid, AnyImage & mask)
{
  const auto image = ViewAsItkImage<Image<float, VDimension>>(brightness, grid);
  const auto found = OclFindForeground(image.GetPointer(), options.Foreground);
  if (found.NumberOfParts == 0)
  {
    throw std::runtime_error(fmt::format("no voxel of {} is {} the threshold {:g}; give another with --threshold",
                                         Quote(options.Input),
                                         options.Foreground.IsDark ? "at or below" : "above",
                                         found.Threshold));
  }

  const unsigned char * const first = found.Mask->GetBufferPointer();
  const std::size_t           count = mask.GetNumberOfPixels();
  mask.SetComponent(0, first);
  const std::size_t inside = std::count(first, first + count, 1);
  if (inside == count)
  {
    Warn(options.Foreground.IsDark
           ? "the mask covers the whole image; if the subject is brighter than its background, leave out --dark"
           : "the mask covers the whole image; if the subject is darker than its background, give --dark");
  }
  if (!options.Foreground.Threshold && inside * 1000 < count)
  {
    Warn(
      "the mask has less than 0.1% of the voxels; if a few extreme values have misled Otsu's method, give --threshold");
  }
  return fmt::format("The threshold is {:g}, and the mask has {} of {} voxels", found.Threshold, inside, count);
}

void
RunMask(const MaskOptions & options)
{
  if (!std::isfinite(static_cast<float>(options.Foreground.Threshold.value_or(0))))
  {
    throw CLI::ValidationError("--threshold", "give a finite number");
  }
  AnyImage      brightness = BrightnessOf(ReadImage(options.Input));
  const AnyGrid grid = SpatialGridOf(brightness.GetGrid(), options.Input);
  AnyImage      mask(brightness.GetGrid(), { ScalarType::UInt8 });
  RequireLosslessFormat(options.Output);
  RequireWritable(options.Output, mask.GetGrid(), mask.GetPixelFormat());

  const ValueSummary values = ValueSummary::Of(brightness, ScalarType::UInt8);
  if (values.HasNonFinite ? values.Least > values.Greatest : values.Least >= values.Greatest)
  {
    throw std::runtime_error(
      Quote(options.Input) +
      " has only one value in float, so it has no foreground; check that it is the right file, or rescale it");
  }
  if (values.HasNonFinite)
  {
    const float background = BackgroundOf(values, options.Foreground);
    std::replace_if(
      ValuesOf(brightness),
      ValuesOf(brightness) + mask.GetNumberOfPixels(),
      [](float value) { return !std::isfinite(value); },
      background);
    Warn(Quote(options.Input) + " has values that are NaN or infinite, which count as background");
  }
  if (!options.Foreground.Threshold && !options.Foreground.IsDark)
  {
    RaisePaddingToAir(brightness, values.Least);
  }

  const std::string summary = (grid.size() == 2 ? FindMask<2> : FindMask<3>)(options, brightness, grid, mask);
  WriteImage(mask, options.Output, FilesOfImage(options.Input), { options.Input, options.Input });
  fmt::print("{}\n", summary);
}
} // namespace

void
AddMaskCommand(CLI::App & program)
{
  const auto options = std::make_shared<MaskOptions>();
  CLI::App & command = *program.add_subcommand(
    "mask", "Make a mask of the subject: its largest part above Otsu's threshold, with holes filled");
  AddFileOption(command, "IN", options->Input, "A 2D or 3D image in any format that ITK reads, or a DICOM folder")
    ->required();
  AddFileOption(command, "OUT", options->Output, "The mask, of 0 and 1; its extension chooses the format")->required();
  command.add_option("--threshold", options->Foreground.Threshold, "The subject is above this value. Default: Otsu's")
    ->type_name("T");
  command.add_flag("--dark", options->Foreground.IsDark, "The subject is darker than its background, as on a slide");
  command.callback(
    [options] { NameInMemoryError("cannot mask " + Quote(options->Input), [&] { RunMask(*options); }); });
}
} // namespace itk::ocl::apps
