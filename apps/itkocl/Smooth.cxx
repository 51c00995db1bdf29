// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Subcommands.h"

#include "common/ItkImages.h"
#include "common/ReadImage.h"
#include "common/WriteImage.h"

#include "itkOclImage.h"
#include "itkOclRecursiveGaussianImageFilter.h"

#include <cmath>

namespace itk::ocl::apps
{
namespace
{
struct SmoothOptions
{
  std::string                  Input;
  std::string                  Output;
  std::vector<double>          Sigmas;
  std::optional<ComponentType> Type;
};

/** One sigma for each axis; 0 where there is nothing to smooth. */
std::vector<double>
SigmasFor(const Grid & grid, std::vector<double> sigmas)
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

template <typename TReal>
void
SmoothComponent(const AnyImage & input, unsigned int component, const std::vector<double> & sigmas, AnyImage & output)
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
      image = pass->GetOutput();
    }
  }
  image->Update();
  output.SetComponent(component, image->GetBufferPointer());
}

void
Smooth(const SmoothOptions & options)
{
  if (!std::all_of(options.Sigmas.begin(), options.Sigmas.end(), [](double s) { return std::isfinite(s) && s >= 0; }))
  {
    throw CLI::ValidationError("--sigma", "each value must be a number that is 0 or more");
  }

  const AnyImage input = ReadImage(options.Input);
  const auto     sigmas = SigmasFor(input.GetGrid(), options.Sigmas);
  PixelFormat    format = input.GetPixelFormat();
  const bool     needsDouble = !FitsInFloat(format.Type);
  format.Type = options.Type.value_or(format.Type);
  RequireWritable(options.Output, input.GetGrid(), format);

  AnyImage output(input.GetGrid(), format);
  for (unsigned int component = 0; component < format.Components; ++component)
  {
    (needsDouble ? SmoothComponent<double> : SmoothComponent<float>)(input, component, sigmas, output);
  }
  WriteImage(output, options.Output, FilesOfImage(options.Input));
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
    ->required();
  AddPixelTypeOption(command, options->Type, "the input's");
  command.callback([options] { Smooth(*options); });
}
} // namespace itk::ocl::apps
