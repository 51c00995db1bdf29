// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "N4Correction.h"
#include "Subcommands.h"
#include "Voxels.h"
#include "cli/Progress.h"
#include "io/FileChanges.h"
#include "io/ValueSummary.h"
#include "io/WriteImage.h"

#include <algorithm>
#include <set>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

struct N4Options
{
  N4Files                   Inputs;
  std::string               Output;
  std::string               Field;
  N4Settings                Settings;
  bool                      IsPositiveOnly{};
  bool                      SkipsRescaling{};
  std::optional<ScalarType> Type;
};

/** The least and the greatest finite value inside the mask. */
std::pair<float, float>
FindRange(const AnyImage & image, const AnyImage & mask)
{
  std::pair range(HUGE_VALF, -HUGE_VALF);
  for (std::size_t voxel = 0, count = image.GetNumberOfPixels(); voxel < count; ++voxel)
  {
    if (const float value = ValuesOf(image)[voxel]; ValuesOf(mask)[voxel] != 0 && std::isfinite(value))
    {
      range = { std::min(range.first, value), std::max(range.second, value) };
    }
  }
  return range;
}

/** Gives the voxels outside the mask the input's values and, if it rescales, those inside the input's range. */
void
ConfineToMask(AnyImage & corrected, const AnyImage & input, const AnyImage & mask, bool rescales)
{
  const auto [least, greatest] = FindRange(corrected, mask);
  const auto [oldLeast, oldGreatest] = rescales ? FindRange(input, mask) : std::pair(least, greatest);
  const double slope = greatest > least ? (double{ oldGreatest } - oldLeast) / (double{ greatest } - least) : 1;
  float *      values = ValuesOf(corrected);
  for (std::size_t voxel = 0, count = input.GetNumberOfPixels(); voxel < count; ++voxel)
  {
    values[voxel] = ValuesOf(mask)[voxel] == 0
                      ? ValuesOf(input)[voxel]
                      : static_cast<float>(oldLeast + slope * (double{ values[voxel] } - least));
  }
}

/** Where the files that have been written for the folder will go. */
std::set<fs::path>
FindTargets(const OutputFolder & folder)
{
  std::set<fs::path> targets;
  for (const auto & entry : fs::recursive_directory_iterator(folder.GetTemporaryPath()))
  {
    const fs::path target = folder.GetPath() / entry.path().lexically_relative(folder.GetTemporaryPath());
    targets.insert(fs::weakly_canonical(fs::absolute(FollowLinks(target))));
  }
  return targets;
}

/** Neither image is moved into place before both are written. */
void
WriteResults(const N4Options & options, const AnyImage & corrected, const AnyImage & field, const PathList & inputs)
{
  const auto write = [&](const AnyImage & image, OutputFolder & folder, const fs::path & path) {
    WriteCheckedImage(image, folder, path.filename(), false, { options.Inputs.Image, options.Inputs.Image });
    folder.RequireReplaceable(inputs);
  };
  OutputFolder folder(fs::path(options.Output).parent_path());
  write(corrected, folder, options.Output);
  if (!options.Field.empty())
  {
    OutputFolder fieldFolder(fs::path(options.Field).parent_path());
    write(field, fieldFolder, options.Field);
    std::set<fs::path> shared = FindTargets(fieldFolder);
    // What is left after a merge is in both.
    FindTargets(folder).merge(shared);
    if (!shared.empty())
    {
      throw std::runtime_error("the field and the corrected image would both be stored in " + Quote(*shared.begin()) +
                               "; give --bias-field another name");
    }
    fieldFolder.Commit(inputs);
  }
  folder.Commit(inputs);
}

void
RunN4(const N4Options & options)
{
  if (options.Settings.Iterations.front() == 0)
  {
    throw CLI::ValidationError("--iterations", "the first level needs at least one iteration");
  }
  const ProgressLine progress("n4");
  const N4Inputs     inputs(options.Inputs, options.IsPositiveOnly);
  const AnyGrid &    grid = inputs.Image.GetGrid();
  const N4Domain     domain(grid, options.Settings);
  const PixelFormat  format{ options.Type.value_or(ScalarType::Float32) };
  RequireWritable(options.Output, grid, format);
  if (!options.Field.empty())
  {
    RequireWritable(options.Field, grid, { ScalarType::Float32 });
  }

  N4Result result = NameInMemoryError("cannot correct " + Quote(options.Inputs.Image), [&] {
    const ProgressStep step(0.9);
    return CorrectBias(inputs, domain, options.Settings);
  });
  if (inputs.Mask)
  {
    ConfineToMask(result.Corrected, inputs.Image, *inputs.Mask, !options.SkipsRescaling);
  }

  AnyImage output = result.Corrected;
  if (format.Type != ScalarType::Float32)
  {
    output = AnyImage(grid, format);
    output.SetComponent(0, ValuesOf(result.Corrected));
  }
  WriteResults(options, output, result.Field, inputs.Files);
  if (!IsFloating(format.Type))
  {
    WarnOfLostValues(
      ValueSummary::Of(result.Corrected, format.Type), "the corrected image", format.Type, false, "--pixel-type");
  }
}

/** CLI11's own checks let NaN pass, and print the limits of double. */
CLI::Validator
NumberFrom(double least, const std::string & wanted)
{
  return { [least, wanted](const std::string & text) {
            const float value = std::strtof(text.c_str(), nullptr);
            return std::isfinite(value) && value >= least ? "" : "give " + wanted;
          },
           "" };
}

void
AddSettings(CLI::App & command, N4Settings & settings)
{
  const CLI::Validator count = NumberFrom(1, "a whole number of 1 or more");
  const CLI::Validator positive = NumberFrom(std::numeric_limits<float>::min(), "a number above 0");
  const CLI::Validator notNegative = NumberFrom(0, "a number that is 0 or more");
  const auto           add = [&command](const char * name, auto & value, const char * type, const char * help) {
    return command.add_option(name, value, help)->type_name(type);
  };
  add("--shrink", settings.ShrinkFactor, "N", "Estimate from every Nth voxel along each axis. Default: 4")
    ->check(count);
  add("--iterations", settings.Iterations, "N,...", "The most iterations of each level. Default: 50,50,50,50")
    ->delimiter(',')
    ->allow_extra_args(false)
    ->check(notNegative);
  add("--threshold", settings.Threshold, "T", "A level ends once the field changes by no more. Default: 0")
    ->check(notNegative);
  CLI::Option * const mesh =
    add("--mesh", settings.Mesh, "N,...", "The spans of the first level: one value, or one for each axis. Default: 1")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(count);
  add("--spline-distance", settings.SplineDistance, "D", "The length of those spans, in physical units")
    ->check(positive)
    ->excludes(mesh);
  add("--spline-order", settings.SplineOrder, "N", "Default: 3")->check(CLI::Range(1, 5));
  add("--fwhm", settings.FullWidthAtHalfMaximum, "W", "The field's blur of the histogram of logarithms. Default: 0.15")
    ->check(positive);
  add("--wiener-noise", settings.WienerNoise, "Z", "Of the filter that undoes that blur. Default: 0.01")
    ->check(positive);
  add("--bins", settings.Bins, "N", "Of that histogram. Default: 200")->check(CLI::Range(2, 4000));
  command.add_flag("--verbose", settings.IsVerbose, "Print the convergence measure of each iteration");
}
} // namespace

void
AddN4Command(CLI::App & program)
{
  const auto options = std::make_shared<N4Options>();
  CLI::App & command = *program.add_subcommand("n4", "Remove the bias field of an MR image, as ANTs's N4 does");
  AddFileOption(
    command, "IN", options->Inputs.Image, "A 2D or 3D image in any format that ITK reads, or a DICOM folder")
    ->required();
  AddFileOption(command, "OUT", options->Output, "The corrected image; its extension chooses the format")->required();
  AddFileOption(command, "--mask", options->Inputs.Mask, "Estimate and correct only where this image is not 0");
  AddFileOption(command, "--weights", options->Inputs.Weights, "The weight of each voxel in the estimate");
  AddFileOption(command, "--bias-field", options->Field, "Also write the field, which the input is divided by");
  command.add_flag("--positive-only", options->IsPositiveOnly, "Estimate only from finite voxels above 0");
  command.add_flag("--no-rescale", options->SkipsRescaling, "Do not restore the input's range inside the mask");
  AddSettings(command, options->Settings);
  AddPixelTypeOption(command, options->Type, "float32");
  command.callback([options] { RunN4(*options); });
}
} // namespace itk::ocl::apps
