// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Subcommands.h"

#include "cli/Progress.h"
#include "io/ItkImages.h"
#include "io/ReadImage.h"
#include "io/WriteImage.h"

#include "itkOclGenericMultiResolutionPyramidImageFilter.h"
#include "itkOclMultiResolutionPyramidImageFilter.h"
#include "itkOclRecursiveMultiResolutionPyramidImageFilter.h"

#include <iostream>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
constexpr int mostLevels = 16;

struct PyramidOptions
{
  std::string               Input;
  std::string               OutputFolder;
  int                       Levels{};
  std::string               Kind{ "standard" };
  std::string               Format{ "mha" };
  std::optional<ScalarType> Type;
};

std::string
LevelFileName(std::size_t level, const std::string & format)
{
  return "level" + std::to_string(level) + (format.rfind('.', 0) == 0 ? "" : ".") + format;
}

/** ITK's default factors, but none so great that its one sample would miss a thin axis and leave the level blank. */
Array2D<unsigned int>
MakeSchedule(const AnyGrid & grid, unsigned int levels)
{
  Array2D<unsigned int> schedule(levels, grid.size());
  for (unsigned int level = 0; level < levels; ++level)
  {
    for (unsigned int axis = 0; axis < grid.size(); ++axis)
    {
      unsigned int factor = 1U << (levels - 1 - level);
      while (factor >= 2 * grid[axis].Size)
      {
        factor /= 2;
      }
      schedule(level, axis) = factor;
    }
  }
  return schedule;
}

template <typename TImage>
typename MultiResolutionPyramidImageFilter<TImage, TImage>::Pointer
CreatePyramid(const std::string & kind)
{
  if (kind == "recursive")
  {
    return OclRecursiveMultiResolutionPyramidImageFilter<TImage, TImage>::New();
  }
  if (kind == "generic")
  {
    return OclGenericMultiResolutionPyramidImageFilter<TImage, TImage>::New();
  }
  return OclMultiResolutionPyramidImageFilter<TImage, TImage>::New();
}

template <unsigned int VDimension>
std::vector<AnyImage>
ComputeLevels(const AnyImage & input, const PyramidOptions & options, const PixelFormat & format)
{
  using ImageType = Image<float, VDimension>;
  const auto pyramid = CreatePyramid<ImageType>(options.Kind);
  pyramid->SetNumberOfLevels(options.Levels);
  ShowProgressOf(*pyramid);

  std::vector<AnyImage> levels;
  for (unsigned int component = 0; component < format.Components; ++component)
  {
    const ProgressStep step(0.8 / format.Components);
    const auto         source = ToItkImage<ImageType>(input, component);
    pyramid->SetInput(source);
    pyramid->SetSchedule(MakeSchedule(AnyGridOf(*source), options.Levels));
    pyramid->UpdateLargestPossibleRegion();
    for (unsigned int level = 0; level < pyramid->GetNumberOfLevels(); ++level)
    {
      ImageType & image = *pyramid->GetOutput(level);
      if (component == 0)
      {
        levels.emplace_back(AnyGridOf(image, input.GetGrid().size()), format);
      }
      levels[level].SetComponent(component, image.GetBufferPointer());
      image.ReleaseData();
    }
  }
  return levels;
}

void
MakePyramid(const PyramidOptions & options)
{
  if (options.Format.find('/') != std::string::npos)
  {
    throw CLI::ValidationError("--format", "give an extension, such as nii.gz");
  }

  std::optional<ProgressLine> progress("pyramid");
  const std::filesystem::path folderPath = options.OutputFolder;
  const AnyImage              input = ReadImage(options.Input);
  PixelFormat                 format = input.GetPixelFormat();
  format.Type = options.Type.value_or(ScalarType::Float32);
  RequireWritable(folderPath / LevelFileName(0, options.Format), input.GetGrid(), format);

  // Extra axes of one pixel change no value, and each further dimension would add much to the build time.
  const auto levels = (input.GetGrid().size() <= 3 ? ComputeLevels<3> : ComputeLevels<4>)(input, options, format);

  OutputFolder folder(folderPath);
  for (std::size_t level = 0; level < levels.size(); ++level)
  {
    const ProgressStep step(0.2 / static_cast<double>(levels.size()));
    WriteImage(levels[level], folder, LevelFileName(level, options.Format));
  }
  folder.Commit(FilesOfImage(options.Input));
  progress.reset();
  for (std::size_t level = 0; level < levels.size(); ++level)
  {
    std::cout << (folderPath / LevelFileName(level, options.Format)).string() << "  "
              << FormatSize(levels[level].GetGrid()) << '\n';
  }
}
} // namespace

void
AddPyramidCommand(CLI::App & program)
{
  const auto options = std::make_shared<PyramidOptions>();
  CLI::App & command = *program.add_subcommand("pyramid", "Make the multi-resolution pyramid of an image");
  AddInputArgument(command, options->Input);
  command.add_option("OUTDIR", options->OutputFolder, "The folder for level0 (the coarsest), level1 and so on")
    ->type_name("")
    ->required();
  command.add_option("--levels", options->Levels, "How many levels; each has twice the resolution of the one before")
    ->check(CLI::Range(1, mostLevels))
    ->required();
  command.add_option("--kind", options->Kind, "Which pyramid filter. Default: standard")
    ->type_name("KIND")
    ->check(CLI::IsMember({ "standard", "recursive", "generic" }));
  command.add_option("--format", options->Format, "The files' extension. Default: mha")->type_name("EXT");
  AddPixelTypeOption(command, options->Type, "float32");
  command.callback([options] { MakePyramid(*options); });
}
} // namespace itk::ocl::apps
