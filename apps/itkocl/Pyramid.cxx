// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "PyramidLevels.h"
#include "Subcommands.h"

#include "cli/Progress.h"
#include "io/Frames.h"
#include "io/ValueSummary.h"
#include "io/Warnings.h"
#include "io/WriteImage.h"
#include "pieces/FilterFile.h"

#include <iostream>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
constexpr int mostLevels = 16;

const std::map<std::string, Pyramid::Method> kinds{ { "standard", Pyramid::Standard },
                                                    { "recursive", Pyramid::Recursive },
                                                    { "generic", Pyramid::Generic } };

struct PyramidOptions
{
  std::string               Input;
  std::string               OutputFolder;
  int                       Levels{};
  std::string               Kind{ "standard" };
  std::string               Format{ "mha" };
  std::optional<ScalarType> Type;
  bool                      KeepsTime{};
  std::optional<double>     Memory;
};

std::string
LevelFileName(std::size_t level, const std::string & format)
{
  return "level" + std::to_string(level) + (format.rfind('.', 0) == 0 ? "" : ".") + format;
}

/** Returns each level's grid. */
std::vector<AnyGrid>
WriteAtOnce(InputFile &            input,
            const Pyramid &        pyramid,
            const PyramidOptions & options,
            OutputFolder &         folder,
            ValueSummary &         values)
{
  const AnyImage pixels = input.TakeWhole();
  values = ValueSummary::Of(pixels, pyramid.Format.Type);
  const auto levels = NameInMemoryError("cannot make the pyramid of " + Quote(options.Input), [&] {
    const ProgressStep step(0.8);
    return pyramid.ComputeLevels(pixels, values.HasNonFinite);
  });

  std::vector<AnyGrid> grids;
  for (const AnyImage & level : levels)
  {
    const ProgressStep step(0.2 / static_cast<double>(levels.size()));
    WriteImage(level, folder, LevelFileName(grids.size(), options.Format), false, { options.Input, options.Input });
    grids.push_back(level.GetGrid());
  }
  return grids;
}

/** The same, with a pass over the input for each level. */
std::vector<AnyGrid>
WriteInPieces(InputFile &            input,
              const Pyramid &        pyramid,
              const PyramidOptions & options,
              OutputFolder &         folder,
              ValueSummary &         values)
{
  const HostMemory     memory(options.Memory);
  std::vector<AnyGrid> grids;
  for (unsigned int level = 0; level < pyramid.Levels; ++level)
  {
    const auto run = [&](const AnyImage & pixels, const Piece & piece) {
      const ValueSummary own = ValueSummary::Of(pixels, pyramid.Format.Type);
      values.Add(own);
      return pyramid.ComputePiece(level, pixels, piece, own.HasNonFinite);
    };
    const PieceNeeds   needs{ [&](const Box & output) { return pyramid.FindInput(level, output); },
                            Pyramid::BytesPerInputPixel };
    const FileFilter   filter{ grids.emplace_back(pyramid.GetGrid(level)), pyramid.Format, needs, run, options.Input };
    const std::string  name = LevelFileName(level, options.Format);
    const ProgressStep step(1 / static_cast<double>(pyramid.Levels));
    RequireWritable(folder.GetPath() / name, filter.Output, filter.Format);
    FilterInPieces(&input, filter, folder, name, FilesOfImage(options.Input), memory);
  }
  return grids;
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
  const HostMemory            memory(options.Memory);
  InputFile                   input(options.Input, memory);
  const ImageHeader &         header = input.GetHeader();
  PixelFormat                 format = header.Format;
  format.Type = options.Type.value_or(ScalarType::Float32);
  RequireWritable(folderPath / LevelFileName(0, options.Format), header.Axes, format);

  const Pyramid pyramid{
    header.Axes, format, kinds.at(options.Kind), static_cast<unsigned int>(options.Levels), options.KeepsTime
  };
  const bool   fits = FitsAtOnce(&input, { header.Axes, format, { {}, Pyramid::BytesPerInputPixel }, {}, {} }, memory);
  OutputFolder folder(folderPath);
  ValueSummary values;
  const std::vector<AnyGrid> levels = (fits ? WriteAtOnce : WriteInPieces)(input, pyramid, options, folder, values);
  folder.Commit(FilesOfImage(options.Input));
  progress.reset();
  WarnOfLostValues(values, Quote(options.Input), format.Type, false, "--pixel-type");
  if (!options.KeepsTime && CountFrames(header.Axes) > 1)
  {
    Warn(Quote(options.Input) + " is smoothed and reduced along its fourth axis too; if that is time, give --keep-time "
                                "to keep its frames");
  }
  for (std::size_t level = 0; level < levels.size(); ++level)
  {
    std::cout << (folderPath / LevelFileName(level, options.Format)).string() << "  " << FormatSize(levels[level])
              << '\n';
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
  AddHostMemoryOption(command, options->Memory);
  command.callback([options] { MakePyramid(*options); });
}
} // namespace itk::ocl::apps
