// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "FilterFile.h"
#include "Resampling.h"
#include "Subcommands.h"

#include "cli/Progress.h"
#include "io/AnyTransformix.h"
#include "io/ResampleComponents.h"
#include "io/TransformFiles.h"

#include <cmath>
#include <iostream>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

struct ResampleOptions
{
  std::string               Input;
  std::string               Output;
  std::string               Reference;
  std::vector<std::string>  Transforms;
  std::string               Interpolator{ "linear" };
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

/** What the --transform options give. */
struct Transforms
{
  std::vector<OclAnyTransform::Pointer> Steps;
  AnyGrid                               FixedGrid; ///< Empty unless the first is an elastix file with a Size.
  PathList                              Files;
};

void
Append(PathList & files, const PathList & more)
{
  files.insert(files.end(), more.begin(), more.end());
}

void
AddElastixChain(Transforms & transforms, const fs::path & file, const AnyGrid & input, bool isLast)
{
  const OclTransformChain chain = ReadChain(file);
  for (const std::string & warning : chain.GetWarnings())
  {
    std::cerr << "warning: " << warning << '\n';
  }
  if (!chain.UsesDirectionCosines() && !isLast)
  {
    throw chain.GetMaps().back().MakeError("UseDirectionCosines",
                                           "without them, this must be the last --transform; transformix-ocl -export "
                                           "converts it to a transform that may go anywhere");
  }
  // This program's options take the place of the file's keys about resampling.
  const AnyTransformix transformix(chain, OclParameterMap());
  if (transforms.Steps.empty() && chain.GetMaps().back().Has("Size"))
  {
    transforms.FixedGrid = transformix.GetOutputGrid();
  }
  transforms.Steps.push_back(
    transformix.GetPhysicalTransform(FitToTransform(input, chain.GetDimension(), "the input")));
  Append(transforms.Files, FilesOfChain(chain));
}

Transforms
ReadTransforms(const std::vector<std::string> & names, const AnyGrid & input)
{
  Transforms transforms;
  for (const std::string & name : names)
  {
    const fs::path file = name;
    const bool     isItkFile = OclIsTransformFile(file);
    if (!isItkFile && OclParameterMap::HasUsualExtension(file))
    {
      AddElastixChain(transforms, file, input, &name == &names.back());
    }
    else
    {
      transforms.Steps.push_back(isItkFile ? ReadItkTransform(file) : ToFieldTransform(ReadFieldImage(file)));
      Append(transforms.Files, FilesOfImage(file));
    }
    if (transforms.Steps.back()->GetInputSpaceDimension() != transforms.Steps.front()->GetInputSpaceDimension())
    {
      throw std::runtime_error(Quote(file) + " and " + Quote(names.front()) + " differ in dimension");
    }
  }
  if (transforms.Steps.empty())
  {
    const std::size_t dimension = DropFlatAxes(input, 3).size();
    if (dimension != 2 && dimension != 3)
    {
      throw std::runtime_error("the input has " + FormatSize(input) +
                               " pixels; only 2D and 3D images can be resampled");
    }
    const char * type = dimension == 2 ? "TranslationTransform_double_2_2" : "TranslationTransform_double_3_3";
    transforms.Steps.push_back(OclMakeTransform(type, {}, std::vector<double>(dimension)));
  }
  return transforms;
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

void
ResampleFile(const ResampleOptions & options)
{
  RequireValid(options);
  const ProgressLine  progress("resample");
  const HostMemory    memory(options.Memory);
  InputFile           input(options.Input, memory);
  const ImageHeader & header = input.GetHeader();
  Transforms          transforms = ReadTransforms(options.Transforms, header.Axes);
  PathList            files = transforms.Files;
  Append(files, FilesOfImage(options.Input));

  Resampling resampling;
  resampling.Transform = OclComposeTransforms(transforms.Steps);
  const unsigned int dimension = resampling.Transform->GetInputSpaceDimension();
  resampling.Input = FitToTransform(header.Axes, dimension, Quote(options.Input));
  AnyGrid grid = transforms.FixedGrid.empty() ? resampling.Input : transforms.FixedGrid;
  if (!options.Reference.empty())
  {
    InputFile reference(options.Reference, memory);
    reference.RequireComplete(memory);
    grid = FitToTransform(reference.GetHeader().Axes, dimension, Quote(options.Reference));
    Append(files, FilesOfImage(options.Reference));
  }
  resampling.Output = ChangePixels(grid, options);
  resampling.Method = interpolators.at(options.Interpolator);

  const Interpolator::Method method = resampling.Method.Kind;
  const ScalarType           inputType = header.Format.Type;
  const Conversion           conversion{ options.Type.value_or(inputType),
                               !FitsFloat(inputType),
                               method == Interpolator::Nearest || method == Interpolator::LabelGaussian,
                               false,
                               options.DefaultValue };
  PixelFormat                format = header.Format;
  format.Type = conversion.OutputType;

  const auto run = [&](const AnyImage & pixels, const Piece & piece) {
    return ResampleComponents(pixels, conversion, [&](const AnyImage & values, double defaultValue) {
      const ProgressStep step(1.0 / format.Components);
      return resampling.Run(values, piece.Input, piece.Output, defaultValue);
    });
  };
  // Ranks come with the labels and their sorted list. A spline's coefficients are double in a fall-back.
  const auto       value = static_cast<double>(SizeOf(conversion.GetWorkingType(inputType)));
  const double     extra = conversion.UsesRanks(inputType)   ? 2 * value
                           : method == Interpolator::BSpline ? sizeof(double)
                                                             : 0;
  const PieceNeeds needs{ [&](const Box & output) { return resampling.FindInput(output); }, value + extra, value };
  FilterFile(input, { resampling.Output, format, needs, run }, options.Output, files, memory);
}
} // namespace

void
AddResampleCommand(CLI::App & program)
{
  const auto options = std::make_shared<ResampleOptions>();
  CLI::App & command = *program.add_subcommand("resample", "Resample a 2D or 3D image, through any transforms");
  AddInputArgument(command, options->Input);
  command.get_option("IN")->description("An image in any format that ITK reads, or a DICOM folder");
  command.add_option("OUT", options->Output, "The result; its extension chooses the format")->type_name("")->required();
  command
    .add_option(
      "--reference", options->Reference, "The image whose grid the result gets. Default: an elastix file's, else IN's")
    ->type_name("R");
  command
    .add_option("--transform",
                options->Transforms,
                "An ITK transform file, a displacement field or an elastix file. If repeated, a point of the result "
                "goes through them in the order given")
    ->type_name("T")
    ->allow_extra_args(false);
  command.add_option("--interpolator", options->Interpolator, "Use nearest or label for labels. Default: linear")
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
