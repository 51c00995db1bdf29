// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pieces/FilterFile.h"
#include "Resampling.h"
#include "Subcommands.h"
#include "TransformOptions.h"

#include "cli/Progress.h"
#include "io/Frames.h"
#include "io/LabelDetector.h"
#include "io/Overlap.h"
#include "io/ResampleComponents.h"
#include "io/SingleSlice.h"
#include "io/ValueSummary.h"
#include "io/Warnings.h"

#include <cmath>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
struct ResampleOptions
{
  std::string               Input;
  std::string               Output;
  std::string               Reference;
  TransformOptions          Transforms;
  std::string               Interpolator;
  bool                      AreLabels{};
  std::vector<double>       Spacing;
  std::vector<double>       Size;
  double                    DefaultValue{};
  std::optional<ScalarType> Type;
  std::optional<double>     Memory;
};

const std::map<std::string, Interpolator> interpolators{
  { "nearest", { Interpolator::Nearest } },     { "linear", { Interpolator::Linear } },
  { "bspline", { Interpolator::BSpline, 3 } },  { "bspline0", { Interpolator::Nearest } },
  { "bspline1", { Interpolator::BSpline, 1 } }, { "bspline2", { Interpolator::BSpline, 2 } },
  { "bspline3", { Interpolator::BSpline, 3 } }, { "bspline4", { Interpolator::BSpline, 4 } },
  { "bspline5", { Interpolator::BSpline, 5 } }, { "cubic", { Interpolator::BSpline, 3 } },
  { "sinc", { Interpolator::Lanczos } },        { "blackman", { Interpolator::Blackman } },
  { "cosine", { Interpolator::Cosine } },       { "hamming", { Interpolator::Hamming } },
  { "lanczos", { Interpolator::Lanczos } },     { "welch", { Interpolator::Welch } },
  { "gaussian", { Interpolator::Gaussian } },   { "label", { Interpolator::LabelGaussian } }
};

/** That of the identity, when there is no transform. */
unsigned int
DimensionOf(const ImageGrids & grids, const AnyGrid & input)
{
  const AnyGrid & frame = grids.Moving;
  if (frame.size() < 2)
  {
    throw std::runtime_error("the input has " + FormatSize(input) +
                             " pixels; only 2D and 3D images, and series of them, can be resampled");
  }
  // The one slice of a series of planes is no axis to resample along.
  const bool isPlanes = CountFrames(input) > 1 && frame[2].Size == 1 && std::abs(frame[2].Direction[2]) == 1 &&
                        DropFlatAxes(grids.Fixed, 2).size() <= 2;
  return isPlanes ? 2 : frame.size();
}

std::vector<double>
ForEachAxis(std::vector<double> values, const AnyGrid & grid, const std::string & option)
{
  if (values.size() > 1 && values.size() != grid.size())
  {
    throw std::runtime_error(option + " has " + std::to_string(values.size()) + " values for a grid of " +
                             FormatSize(grid) + " pixels; give one value, or one for each axis");
  }
  values.resize(grid.size(), values.empty() ? 0 : values.front());
  return values;
}

/** Keeps the outer corner of the first pixel, and the extent unless both options are given. */
AnyGrid
ChangePixels(AnyGrid grid, const ResampleOptions & options)
{
  const auto spacings = ForEachAxis(options.Spacing, grid, "--spacing");
  const auto sizes = ForEachAxis(options.Size, grid, "--size");
  double     pixels = 1;
  for (std::size_t i = 0; i < grid.size() && (spacings[i] > 0 || sizes[i] > 0); ++i)
  {
    const double extent = static_cast<double>(grid[i].Size) * grid[i].Spacing;
    const double spacing = spacings[i] > 0 ? spacings[i] : extent / sizes[i];
    const double size = sizes[i] > 0 ? sizes[i] : std::max(1.0, std::round(extent / spacing));
    pixels *= size;
    if (size > OclFileLimits::GridAxis || pixels > OclFileLimits::GridPoints)
    {
      throw std::runtime_error("the output would pass the limit of " + std::to_string(OclFileLimits::GridAxis) +
                               " pixels along an axis, or " + std::to_string(OclFileLimits::GridPoints) +
                               " in all; give a larger --spacing or a smaller --size");
    }
    for (std::size_t row = 0; row < grid.size(); ++row)
    {
      grid[row].Origin += grid[i].Direction[row] * (spacing - grid[i].Spacing) / 2;
    }
    grid[i].Size = static_cast<std::size_t>(size);
    grid[i].Spacing = spacing;
  }
  return grid;
}

void
RequireValid(const ResampleOptions & options)
{
  const auto isSpacing = [](double value) { return value > 0 && value <= OclFileLimits::Magnitude; };
  const auto isSize = [](double value) { return value >= 1 && value == std::trunc(value); };
  if (!std::all_of(options.Spacing.begin(), options.Spacing.end(), isSpacing))
  {
    throw CLI::ValidationError("--spacing", "each value must be a number above 0");
  }
  if (!std::all_of(options.Size.begin(), options.Size.end(), isSize))
  {
    throw CLI::ValidationError("--size", "each value must be a whole number above 0");
  }
}

Interpolator
ChooseInterpolator(const ResampleOptions & options)
{
  const Interpolator chosen = interpolators.at(!options.Interpolator.empty() ? options.Interpolator
                                               : options.AreLabels           ? "nearest"
                                                                             : "linear");
  if (options.AreLabels && !chosen.PicksLabels())
  {
    throw CLI::ValidationError("--labels",
                               "--interpolator " + options.Interpolator + " would mix them; choose nearest or label");
  }
  return chosen;
}

/** Adds the files that it reads to `files`. */
Resampling
PlanResampling(const ResampleOptions & options, const AnyGrid & input, const HostMemory & memory, PathList & files)
{
  AnyGrid reference;
  if (!options.Reference.empty())
  {
    InputFile file(options.Reference, memory);
    file.RequireComplete(memory);
    reference = file.GetHeader().Axes;
    const PathList parts = FilesOfImage(options.Reference);
    files.insert(files.end(), parts.begin(), parts.end());
  }
  const ImageGrids grids{ FrameGridOf(reference), FrameGridOf(input) };
  const Transforms transforms = options.Transforms.Read(grids);
  files.insert(files.end(), transforms.Files.begin(), transforms.Files.end());

  Resampling resampling;
  resampling.Transform =
    transforms.Composed ? transforms.Composed : OclMakeIdentityTransform(DimensionOf(grids, input));
  const unsigned int dimension = resampling.Transform->GetInputSpaceDimension();
  const auto         fit = [dimension](const AnyGrid & grid, const std::string & file, bool meetsElastix) {
    return FitFrameToTransform(
      meetsElastix ? WithElastixDirection(grid, dimension, Quote(file)) : grid, dimension, Quote(file));
  };
  resampling.Input = fit(input, options.Input, transforms.EndsWithElastix);
  resampling.Output = ChangePixels(!reference.empty() ? fit(reference, options.Reference, transforms.StartsWithElastix)
                                   : transforms.FixedGrid.empty() ? resampling.Input
                                                                  : transforms.FixedGrid,
                                   options);
  return resampling;
}

/** What the pieces of a job have shown, for the warnings at its end. */
struct Findings
{
  ValueSummary  Values;
  LabelDetector Labels;
  bool          IsBlank{ true };
};

void
ResampleFile(const ResampleOptions & options)
{
  RequireValid(options);
  const Interpolator  method = ChooseInterpolator(options);
  const ProgressLine  progress("resample");
  const HostMemory    memory(options.Memory);
  InputFile           input(options.Input, memory);
  const ImageHeader & header = input.GetHeader();
  const std::string   name = Quote(options.Input);
  PathList            files = FilesOfImage(options.Input);
  Resampling          resampling = PlanResampling(options, header.Axes, memory, files);
  resampling.Method = method;

  const ScalarType inputType = header.Format.Type;
  PixelFormat      format = header.Format;
  format.Type = options.Type.value_or(inputType);
  const bool convertsLabels = method.PicksLabels() && format.Type != inputType;
  Conversion conversion{ format.Type, !FitsFloat(inputType), method.PicksLabels(), false, options.DefaultValue };

  Findings   findings;
  const auto run = [&](const AnyImage & pixels, const Piece & piece) {
    const ValueSummary values = ValueSummary::Of(pixels, format.Type);
    findings.Values.Add(values);
    if (options.AreLabels && convertsLabels && !values.Fits(format.Type, true))
    {
      throw std::runtime_error(DescribeMisfit(values, name, format.Type) + "; drop --pixel-type to keep the labels");
    }
    if (!method.PicksLabels())
    {
      findings.Labels.Add(pixels);
    }
    conversion.SkipsNonFinite = values.HasNonFinite && method.Kind == Interpolator::BSpline && method.SplineOrder > 1;
    const std::size_t calls = CountFrames(pixels.GetGrid()) * format.Components * (conversion.SkipsNonFinite ? 2 : 1);
    AnyImage          result = ResampleComponents(pixels, conversion, [&](const AnyImage & part, double defaultValue) {
      const ProgressStep step(1 / static_cast<double>(calls));
      return resampling.Run(part, piece.Input, piece.Output, defaultValue);
    });
    findings.IsBlank = findings.IsBlank && IsBlank(result);
    return result;
  };
  // Ranks come with the labels and their sorted list. A spline's coefficients are double in a fall-back.
  const auto       value = static_cast<double>(SizeOf(conversion.GetWorkingType(inputType)));
  const double     extra = conversion.UsesRanks(inputType)        ? 2 * value
                           : method.Kind == Interpolator::BSpline ? sizeof(double)
                                                                  : 0;
  const PieceNeeds needs{ [&](const Box & output) { return resampling.FindInput(output); }, value + extra, value };
  // A transform leads out of the input's space.
  const std::string space =
    options.Reference.empty() && options.Transforms.IsEmpty() ? options.Input : options.Reference;
  FilterFile(
    input, { WithTimeOf(header.Axes, resampling.Output), format, needs, run, space }, options.Output, files, memory);

  WarnOfLostValues(findings.Values, name, format.Type, convertsLabels, "--pixel-type");
  WarnOfLostDefault(options.DefaultValue, "--default-value", format.Type);
  if (findings.IsBlank)
  {
    WarnIfNoOverlap(*resampling.Transform, resampling.Output, resampling.Input, name);
  }
  else if (findings.Labels.FindsLabels())
  {
    Warn(DescribeMixedLabels(name) + "; give --labels to keep them");
  }
}
} // namespace

void
AddResampleCommand(CLI::App & program)
{
  const auto options = std::make_shared<ResampleOptions>();
  CLI::App & command =
    *program.add_subcommand("resample", "Resample a 2D or 3D image or series, through any transforms");
  AddInputArgument(command, options->Input);
  command.get_option("IN")->description("An image in any format that ITK reads, or a DICOM folder");
  command
    .add_option("OUT", options->Output, "The result; its extension chooses the format, and a final / a DICOM series")
    ->type_name("")
    ->required();
  command
    .add_option(
      "--reference", options->Reference, "The image whose grid the result gets. Default: an elastix file's, else IN's")
    ->type_name("R");
  options->Transforms.AddTo(command);
  command.add_flag(
    "--labels", options->AreLabels, "IN holds labels: keep their values and their type, and make up none");
  command.add_option("--interpolator", options->Interpolator, "Default: linear, or nearest with --labels")
    ->type_name("NAME")
    ->check(CLI::IsMember(interpolators));
  command.add_option("--spacing", options->Spacing, "A new spacing: one value, or one for each axis")
    ->type_name("S")
    ->delimiter(',')
    ->allow_extra_args(false);
  command.add_option("--size", options->Size, "A new size in pixels: one value, or one for each axis")
    ->type_name("N")
    ->delimiter(',')
    ->allow_extra_args(false);
  command.add_option("--default-value", options->DefaultValue, "For points outside the input. Default: 0")
    ->type_name("V");
  AddPixelTypeOption(command, options->Type, "the input's");
  AddHostMemoryOption(command, options->Memory);
  command.callback([options] { ResampleFile(*options); });
}
} // namespace itk::ocl::apps
