// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "FilterFile.h"
#include "Subcommands.h"

#include "cli/Progress.h"
#include "io/ItkImages.h"

#include "itkOclImage.h"
#include "itkOclRecursiveGaussianImageFilter.h"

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

/** One sigma for each axis; 0 where there is nothing to smooth. */
std::vector<double>
SigmasFor(const AnyGrid & grid, std::vector<double> sigmas)
{
  constexpr std::size_t shortestLine = 4;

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
    if (sigmas[i] > 0 && grid[i].Size < shortestLine)
    {
      throw std::runtime_error("smoothing needs " + std::to_string(shortestLine) +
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

/** `wanted` is the output's place in the input. */
template <typename TReal>
void
SmoothComponent(const AnyImage &            input,
                unsigned int                component,
                const std::vector<double> & sigmas,
                const Box &                 wanted,
                AnyImage &                  output)
{
  // A pass looks along one axis only, so one image type serves every dimension.
  using ImageType = OclImage<TReal, MaximumDimension>;
  using PassType = OclRecursiveGaussianImageFilter<ImageType, ImageType>;

  typename ImageType::Pointer             image = ToItkImage<ImageType>(input, component);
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
  if (const Box made = image->GetBufferedRegion(); made != wanted)
  {
    AnyImage lines(CropGrid(input.GetGrid(), made), { ScalarTypeOf<TReal>() });
    lines.SetComponent(0, image->GetBufferPointer());
    CopyPart(lines, RelativeTo(wanted, made)).GetComponent(0, image->GetBufferPointer());
  }
  output.SetComponent(component, image->GetBufferPointer());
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
  const auto         sigmas = SigmasFor(grid, options.Sigmas);
  PixelFormat        format = input.GetHeader().Format;
  const bool         needsDouble = !FitsFloat(format.Type);
  format.Type = options.Type.value_or(format.Type);

  const auto findInput = [&](const Box & output) { return WidenBySigmas(output, grid, sigmas); };
  const auto run = [&](const AnyImage & pixels, const Piece & piece) {
    AnyImage output(CropGrid(grid, piece.Output), format);
    for (unsigned int component = 0; component < format.Components; ++component)
    {
      const ProgressStep step(1.0 / format.Components);
      (needsDouble ? SmoothComponent<double>
                   : SmoothComponent<float>)(pixels, component, sigmas, RelativeTo(piece.Output, piece.Input), output);
    }
    return output;
  };
  // A pass holds its input and its output.
  const double     workingBytes = 2.0 * (needsDouble ? sizeof(double) : sizeof(float));
  const PieceNeeds needs{ findInput, workingBytes };
  FilterFile(input, { grid, format, needs, run }, options.Output, FilesOfImage(options.Input), memory);
}
} // namespace

void
AddSmoothCommand(CLI::App & program)
{
  const auto options = std::make_shared<SmoothOptions>();
  CLI::App & command = *program.add_subcommand("smooth", "Smooth an image with a recursive Gaussian");
  AddInputArgument(command, options->Input);
  command.add_option("OUT", options->Output, "The result; its extension chooses the format")->type_name("")->required();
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
