// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "PlainGrids.h"
#include "Subcommands.h"
#include "cli/Progress.h"
#include "io/ItkImages.h"
#include "io/LabelCodes.h"
#include "io/ReadImage.h"
#include "io/SameGrid.h"
#include "io/ValueSummary.h"
#include "io/WriteImage.h"

#include "itkOclLabelVotingImageFilter.h"

#include <fmt/core.h>

#include <charconv>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

struct FuseOptions
{
  std::string                 Output;
  std::vector<std::string>    Inputs;
  std::optional<std::int64_t> Undecided;
  bool                        Replaces{};
};

/** In decimal, where CLI11 would take a leading 0 for octal and clamp what is too large. */
std::int64_t
ParseLabel(const std::string & text)
{
  std::int64_t label{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), label);
  if (error != std::errc() || end != text.data() + text.size())
  {
    throw CLI::ValidationError("--undecided", "give a whole number between -2^63 and 2^63");
  }
  return label;
}

/** The first input's type if that holds the labels, and otherwise the narrowest integer that does. */
ScalarType
ChooseLabelType(const std::vector<std::int64_t> & labels, ScalarType ofFirstInput)
{
  const auto [least, greatest] = std::minmax_element(labels.begin(), labels.end());
  const ValueSummary values{ static_cast<double>(*least), static_cast<double>(*greatest) };
  for (const ScalarType type : { ofFirstInput,
                                 ScalarType::UInt8,
                                 ScalarType::UInt16,
                                 ScalarType::Int16,
                                 ScalarType::Int32,
                                 ScalarType::UInt32 })
  {
    if (values.Fits(type, true))
    {
      return type;
    }
  }
  return ScalarType::Int64;
}

/** Undecided voxels get the given code. */
AnyImage
VoteOn(const std::vector<AnyImage> & codes, LabelCodes::Code undecided)
{
  using Codes = Image<LabelCodes::Code, 3>;
  const auto filter = OclLabelVotingImageFilter<Codes>::New();
  for (const AnyImage & image : codes)
  {
    filter->PushBackInput(ViewAsItkImage<Codes>(image, StackedGridOf(codes.front().GetGrid())));
  }
  filter->SetLabelForUndecidedPixels(undecided);
  AnyImage winners(codes.front().GetGrid(), codes.front().GetPixelFormat());
  filter->Update();
  winners.SetComponent(0, filter->GetOutput()->GetBufferPointer());
  return winners;
}

void
RunFuse(const FuseOptions & options)
{
  // With the output left out, the first file of a wildcard would be replaced.
  if (std::error_code unknown; !options.Replaces && fs::exists(options.Output, unknown))
  {
    throw std::runtime_error(
      Quote(options.Output) +
      " exists; the first argument is the output, so give a new name there, or give --force to replace it");
  }
  RequireLosslessFormat(options.Output);

  std::optional<ProgressLine> progress(std::in_place, "fuse");
  LabelCodes                  labels;
  std::vector<AnyImage>       codes;
  PathList                    files;
  ScalarType                  firstType{};
  for (const std::string & file : options.Inputs)
  {
    const ProgressStep step(0.9 / static_cast<double>(options.Inputs.size()));
    const AnyImage     image = ReadImage(file);
    firstType = codes.empty() ? image.GetPixelFormat().Type : firstType;
    codes.push_back(labels.Encode(image, file));
    RequireSameGrid(file, image.GetGrid(), options.Inputs.front(), codes.front().GetGrid());
    const PathList own = FilesOfImage(file);
    files.insert(files.end(), own.begin(), own.end());
  }

  const auto   spare = static_cast<LabelCodes::Code>(labels.GetLabels().size());
  AnyImage     winners = VoteOn(codes, spare);
  auto * const first = reinterpret_cast<LabelCodes::Code *>(winners.GetBuffer());
  auto * const end = first + winners.GetNumberOfPixels();
  const auto   ties = std::count(first, end, spare);

  const std::int64_t greatest = *std::max_element(labels.GetLabels().begin(), labels.GetLabels().end());
  const std::int64_t undecided = options.Undecided.value_or(greatest < INT64_MAX ? greatest + 1 : 0);
  if (ties > 0)
  {
    std::replace(first, end, spare, labels.CodeOf(undecided));
  }
  WriteImage(labels.Decode(winners, ChooseLabelType(labels.GetLabels(), firstType)),
             options.Output,
             files,
             { options.Inputs.front(), options.Inputs.front() });

  progress.reset();
  if (ties > 0)
  {
    fmt::print("The vote is tied at {} of {} voxels, which get the label {}\n", ties, end - first, undecided);
  }
}
} // namespace

void
AddFuseCommand(CLI::App & program)
{
  const auto options = std::make_shared<FuseOptions>();
  CLI::App & command =
    *program.add_subcommand("fuse", "Give each voxel the label that most of several images have there");
  AddFileOption(command, "OUT", options->Output, "The fused labels; the extension chooses the format")->required();
  AddFileOption(command, "LABELS", options->Inputs, "Images of labels on one grid")->required();
  command
    .add_option_function<std::string>(
      "--undecided",
      [options](const std::string & text) { options->Undecided = ParseLabel(text); },
      "The label where the vote is tied. Default: one above the greatest")
    ->type_name("LABEL");
  command.add_flag("--force", options->Replaces, "Replace OUT if it exists");
  command.callback([options] { NameInMemoryError("cannot fuse the labels", [&] { RunFuse(*options); }); });
}
} // namespace itk::ocl::apps
