// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pieces/FilterFile.h"
#include "Subcommands.h"

#include "cli/Progress.h"
#include "elastix/files/TextFile.h"
#include "io/FiniteValues.h"
#include "io/Frames.h"
#include "io/ItkImages.h"
#include "io/ValueSummary.h"
#include "io/Warnings.h"

#include "itkOclImage.h"
#include "itkOclRecursiveGaussianImageFilter.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
struct SmoothOptions
{
  std::string               Input;
  std::string               Output;
  std::vector<double>       Sigmas;
  std::optional<ScalarType> Type;
  std::optional<double>     Memory;
};

constexpr std::size_t ShortestLine = 4;

/** Whether the format gives that meaning to a fourth axis. To MetaImage and NRRD, for example, it is like the others.
 */
bool
FormatKnowsTime(std::filesystem::path file)
{
  const std::string extension = elx::ExtensionOf(elx::ExtensionOf(file) == ".gz" ? file.replace_extension() : file);
  const std::array  extensions{ ".nii", ".hdr", ".img", ".tif", ".tiff", ".btf" };
  return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

/** One sigma for each axis; 0 where there is nothing to smooth. */
std::vector<double>
SigmasFor(const AnyGrid & grid, const SmoothOptions & options)
{
  std::vector<double> sigmas = options.Sigmas;
  if (grid.size() > TimeAxis && sigmas.size() <= TimeAxis)
  {
    const bool isOneValue = sigmas.size() == 1;
    const bool reachesTime = isOneValue && !FormatKnowsTime(options.Input) && CountFrames(grid) >= ShortestLine;
    if (isOneValue || sigmas.size() >= DropFlatAxes(FrameGridOf(grid), 2).size())
    {
      sigmas.resize(TimeAxis, sigmas.front());
      sigmas.push_back(reachesTime ? sigmas.front() : 0);
    }
  }
  if (sigmas.size() != 1 && sigmas.size() != grid.size())
  {
    throw std::runtime_error("--sigma has " + std::to_string(sigmas.size()) + " values for an image of " +
                             FormatSize(grid) + " pixels; give one value, or one for each axis");
  }
  sigmas.resize(grid.size(), sigmas.front());
  for (std::size_t i = 0; i < grid.size(); ++i)
  {
    if (grid[i].Size == 1)
    {
      sigmas[i] = 0;
    }
    if (sigmas[i] > 0 && grid[i].Size < ShortestLine)
    {
      throw std::runtime_error("smoothing needs " + std::to_string(ShortestLine) +
                               " pixels along an axis, and the image has " + FormatSize(grid) +
                               "; give --sigma one value for each axis, with 0 for the short ones");
    }
  }
  return sigmas;
}

/** The output box, with the margin within which the input affects it. */
Box
WidenBySigmas(Box box, const AnyGrid & grid, const std::vector<double> & sigmas)
{
  Box::SizeType margin{};
  for (unsigned int axis = 0; axis < sigmas.size(); ++axis)
  {
    if (sigmas[axis] > 0)
    {
      margin[axis] =
        std::max<std::int64_t>(ReachOfRecursiveGaussian(sigmas[axis] / grid[axis].Spacing), ShortestRecursiveLine);
    }
  }
  box.PadByRadius(margin);
  box.Crop(BoxOf(grid));
  return box;
}

/** One component in the type `TReal`. `wanted` is the result's place in the input. `prepare` may change the values. */
template <typename TReal>
AnyImage
SmoothValues(const AnyImage &            input,
             unsigned int                component,
             const std::vector<double> & sigmas,
             const Box &                 wanted,
             void (*prepare)(AnyImage &) = nullptr)
{
  // A pass looks along one axis only, so one image type serves every dimension.
  using ImageType = OclImage<TReal, MaximumDimension>;
  using PassType = OclRecursiveGaussianImageFilter<ImageType, ImageType>;

  typename ImageType::Pointer image = ToItkImage<ImageType>(input, component);
  if (prepare)
  {
    AnyImage view = FromItkImage(*image);
    prepare(view);
  }
  std::vector<typename PassType::Pointer> passes;
  for (unsigned int axis = 0; axis < sigmas.size(); ++axis)
  {
    if (sigmas[axis] > 0)
    {
      const auto & pass = passes.emplace_back(PassType::New());
      pass->SetInput(image);
      pass->SetDirection(axis);
      pass->SetSigma(sigmas[axis]);
      pass->InPlaceOn();
      image->ReleaseDataFlagOn();
      ShowProgressOfPart(*pass, passes.size() - 1, sigmas.size() - std::count(sigmas.begin(), sigmas.end(), 0.0));
      image = pass->GetOutput();
    }
  }
  image->SetRequestedRegion(wanted);
  image->Update();
  // Every pixel of a line is made in a fall-back.
  const Box made = image->GetBufferedRegion();
  return made == wanted ? FromItkImage(*image) : CopyPart(FromItkImage(*image), RelativeTo(wanted, made));
}

/** Values that are not finite become NaN, and have no effect on the others. */
template <typename TReal>
AnyImage
SmoothFiniteValues(const AnyImage &            input,
                   unsigned int                component,
                   const std::vector<double> & sigmas,
                   const Box &                 wanted)
{
  const std::vector<double> none(sigmas.size());
  AnyImage                  result = SmoothValues<TReal>(input, component, sigmas, wanted, ZeroNonFiniteValues);
  DivideByWeights(result, SmoothValues<TReal>(input, component, sigmas, wanted, ReplaceByWeights), 0);
  DivideByWeights(result, SmoothValues<TReal>(input, component, none, wanted, ReplaceByWeights), 1);
  return result;
}

template <typename TReal>
AnyImage
SmoothPiece(const AnyImage &            input,
            bool                        hasNonFinite,
            const std::vector<double> & sigmas,
            const Box &                 wanted,
            const PixelFormat &         format)
{
  AnyImage output(CropGrid(input.GetGrid(), wanted), format);
  for (unsigned int component = 0; component < format.Components; ++component)
  {
    const ProgressStep step(1.0 / format.Components);
    const AnyImage     values = hasNonFinite ? SmoothFiniteValues<TReal>(input, component, sigmas, wanted)
                                             : SmoothValues<TReal>(input, component, sigmas, wanted);
    output.SetComponent(component, reinterpret_cast<const TReal *>(values.GetBuffer()));
  }
  return output;
}

void
Smooth(const SmoothOptions & options)
{
  if (!std::all_of(options.Sigmas.begin(), options.Sigmas.end(), [](double s) { return std::isfinite(s) && s >= 0; }))
  {
    throw CLI::ValidationError("--sigma", "each value must be a number that is 0 or more");
  }

  const ProgressLine progress("smooth");
  const HostMemory   memory(options.Memory);
  InputFile          input(options.Input, memory);
  const AnyGrid &    grid = input.GetHeader().Axes;
  const auto         sigmas = SigmasFor(grid, options);
  PixelFormat        format = input.GetHeader().Format;
  const bool         needsDouble = !FitsFloat(format.Type);
  format.Type = options.Type.value_or(format.Type);

  const auto   findInput = [&](const Box & output) { return WidenBySigmas(output, grid, sigmas); };
  ValueSummary allValues;
  const auto   run = [&](const AnyImage & pixels, const Piece & piece) {
    const ValueSummary values = ValueSummary::Of(pixels, format.Type);
    allValues.Add(values);
    return (needsDouble
                ? SmoothPiece<double>
                : SmoothPiece<float>)(pixels, values.HasNonFinite, sigmas, RelativeTo(piece.Output, piece.Input), format);
  };
  // A pass holds its input and its output.
  const double     workingBytes = 2.0 * (needsDouble ? sizeof(double) : sizeof(float));
  const PieceNeeds needs{ findInput, workingBytes };
  FilterFile(input, { grid, format, needs, run, options.Input }, options.Output, FilesOfImage(options.Input), memory);

  WarnOfLostValues(allValues, Quote(options.Input), format.Type, false, "--pixel-type");
  if (options.Sigmas.size() == 1 && grid.size() > TimeAxis && sigmas[TimeAxis] > 0)
  {
    Warn(Quote(options.Input) + " is smoothed along its fourth axis too; if that is time, give --sigma three values to "
                                "keep the frames apart");
  }
}
} // namespace

void
AddSmoothCommand(CLI::App & program)
{
  const auto options = std::make_shared<SmoothOptions>();
  CLI::App & command = *program.add_subcommand("smooth", "Smooth an image with a recursive Gaussian");
  AddInputArgument(command, options->Input);
  command
    .add_option("OUT", options->Output, "The result; its extension chooses the format, and a final / a DICOM series")
    ->type_name("")
    ->required();
  command.add_option("--sigma", options->Sigmas, "In physical units: one value, or one for each axis. 0 skips an axis")
    ->type_name("S")
    ->delimiter(',')
    ->allow_extra_args(false)
    ->required();
  AddPixelTypeOption(command, options->Type, "the input's");
  AddHostMemoryOption(command, options->Memory);
  command.callback([options] { Smooth(*options); });
}
} // namespace itk::ocl::apps
