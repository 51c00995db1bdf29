// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Subcommands.h"

#include "cli/Progress.h"
#include "io/FiniteValues.h"
#include "io/Frames.h"
#include "io/ItkImages.h"
#include "io/ReadImage.h"
#include "io/ValueSummary.h"
#include "io/Warnings.h"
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
  bool                      KeepsTime{};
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

/** Of one component, in float. `prepare` may change the values first. */
template <unsigned int VDimension>
std::vector<AnyImage>
RunPyramid(const AnyImage & input, unsigned int component, const PyramidOptions & options, void (*prepare)(AnyImage &))
{
  using ImageType = Image<float, VDimension>;
  const auto source = ToItkImage<ImageType>(input, component);
  if (prepare)
  {
    AnyImage view = FromItkImage(*source);
    prepare(view);
  }
  const auto pyramid = CreatePyramid<ImageType>(options.Kind);
  pyramid->SetNumberOfLevels(options.Levels);
  pyramid->SetInput(source);
  pyramid->SetSchedule(MakeSchedule(AnyGridOf(*source), options.Levels));
  ShowProgressOf(*pyramid);
  pyramid->UpdateLargestPossibleRegion();

  std::vector<AnyImage> levels;
  levels.reserve(options.Levels);
  for (int level = 0; level < options.Levels; ++level)
  {
    levels.push_back(FromItkImage(*pyramid->GetOutput(level)));
  }
  return levels;
}

/** A pixel is NaN only if most of what it is made from is not finite. */
std::vector<AnyImage>
ComputeComponent(const AnyImage & input, unsigned int component, const PyramidOptions & options, bool hasNonFinite)
{
  // Extra axes of one pixel change no value, and each further dimension would add much to the build time.
  const auto            run = input.GetGrid().size() <= 3 ? RunPyramid<3> : RunPyramid<4>;
  std::vector<AnyImage> levels = run(input, component, options, hasNonFinite ? ZeroNonFiniteValues : nullptr);
  if (hasNonFinite)
  {
    const std::vector<AnyImage> weights = run(input, component, options, ReplaceByWeights);
    for (std::size_t level = 0; level < levels.size(); ++level)
    {
      DivideByWeights(levels[level], weights[level], 0.5);
    }
  }
  return levels;
}

std::vector<AnyImage>
ComputeLevels(const AnyImage & input, const PyramidOptions & options, const PixelFormat & format, bool hasNonFinite)
{
  const std::size_t frames = options.KeepsTime ? CountFrames(input.GetGrid()) : 1;
  const auto        frameOf = [frames](const AnyImage & image, std::size_t frame) {
    return frames > 1 ? FrameOf(image, frame) : image;
  };
  std::vector<AnyImage> levels;
  for (std::size_t part = 0; part < frames * format.Components; ++part)
  {
    const ProgressStep    step(0.8 / static_cast<double>(frames * format.Components));
    const std::size_t     frame = part / format.Components;
    const unsigned int    component = part % format.Components;
    std::vector<AnyImage> made = ComputeComponent(frameOf(input, frame), component, options, hasNonFinite);
    for (std::size_t level = 0; level < made.size(); ++level)
    {
      const AnyImage values = std::move(made[level]);
      if (part == 0)
      {
        const AnyGrid grid = DropFlatAxes(values.GetGrid(), input.GetGrid().size());
        levels.emplace_back(frames > 1 ? WithTimeOf(input.GetGrid(), grid) : grid, format);
      }
      frameOf(levels[level], frame).SetComponent(component, reinterpret_cast<const float *>(values.GetBuffer()));
    }
  }
  return levels;
}

void
MakePyramid(const PyramidOptions & options)
{
  if (options.Format.find('/') != std::string::npos && options.Format != DicomSeriesFormat)
  {
    throw CLI::ValidationError("--format", "give an extension, such as nii.gz, or dcm/ for a DICOM series");
  }

  std::optional<ProgressLine> progress("pyramid");
  const std::filesystem::path folderPath = options.OutputFolder;
  const AnyImage              input = ReadImage(options.Input);
  PixelFormat                 format = input.GetPixelFormat();
  format.Type = options.Type.value_or(ScalarType::Float32);
  RequireWritable(folderPath / LevelFileName(0, options.Format), input.GetGrid(), format);

  const ValueSummary values = ValueSummary::Of(input, format.Type);
  const auto         levels = NameInMemoryError("cannot make the pyramid of " + Quote(options.Input),
                                        [&] { return ComputeLevels(input, options, format, values.HasNonFinite); });

  OutputFolder folder(folderPath);
  for (std::size_t level = 0; level < levels.size(); ++level)
  {
    const ProgressStep step(0.2 / static_cast<double>(levels.size()));
    WriteImage(levels[level], folder, LevelFileName(level, options.Format), false, { options.Input, options.Input });
  }
  folder.Commit(FilesOfImage(options.Input));
  progress.reset();
  WarnOfLostValues(values, Quote(options.Input), format.Type, false, "--pixel-type");
  if (!options.KeepsTime && CountFrames(input.GetGrid()) > 1)
  {
    Warn(Quote(options.Input) + " is smoothed and reduced along its fourth axis too; if that is time, give --keep-time "
                                "to keep its frames");
  }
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
  command.add_option("--format", options->Format, "The files' extension, or dcm/ for DICOM series. Default: mha")
    ->type_name("EXT");
  command.add_flag("--keep-time", options->KeepsTime, "Give each frame of a series its own pyramid, and keep them all");
  AddPixelTypeOption(command, options->Type, "float32");
  command.callback([options] { MakePyramid(*options); });
}
} // namespace itk::ocl::apps
