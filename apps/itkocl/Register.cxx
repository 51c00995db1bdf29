// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0


#include "RegisterPair.h"
#include "Subcommands.h"

#include "cli/Progress.h"
#include "io/FolderLock.h"
#include "io/TransformFiles.h"
#include "io/TransformReader.h"
#include "pairs/Batch.h"


#include <future>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** An option whose values a batch's table can also give, or that the batch itself reads. */
struct PairOption
{
  const char * Flag;
  const char * Name;
  const char * ValueName;
  bool         Repeats;
  const char * Help;
};

const std::vector<PairOption> pairOptions{
  { "-labels", "--labels", "L", true, "Labels of the moving image, to carry along as labels.EXT" },
  { "-fMask", "--fixed-mask", "IMAGE", false, "Compares the images only where this is not 0" },
  { "-mMask", "--moving-mask", "IMAGE", false, "The same for the moving image" },
  { "-t0", "--initial", "T", true, "A transform to start from, in place of the search; any that resample takes" },
  { "-convention", "--convention", "NAME", false, "The tool that wrote a plain matrix for --initial, as in resample" },
  { "-fp", "--fixed-points", "FILE", false, "Landmarks of the fixed image, as a point file of elastix" },
  { "-mp", "--moving-points", "FILE", false, "The corresponding landmarks of the moving image" },
  { "-f", "--fixed", "IMAGE", true, "A further channel of the fixed image. In a batch, the fixed image of all rows" },
  { "-m", "--moving", "IMAGE", true, "The same for the moving image" },
  { "-batch",
    "--batch",
    "TABLE",
    false,
    "Registers a pair for each row into a folder within OUTDIR, the only argument" },
  { "-jobs",
    "--jobs",
    "N",
    false,
    "How many pairs of a batch run at once on each device. Default: 4 or 8 on a GPU, 2 on a CPU" }
};

struct RegisterOptions
{
  std::array<std::string, 3>                      Arguments;
  std::map<std::string, std::vector<std::string>> ValuesOfFlag;
  SettingOptions                                  Settings;
};

Flags
ToFlags(RegisterOptions options)
{
  const auto & [first, second, third] = options.Arguments;
  auto &     values = options.ValuesOfFlag;
  const bool isBatch = !values["-batch"].empty();
  if (isBatch ? first.empty() || !second.empty() : third.empty())
  {
    throw CLI::ValidationError("register", "give FIXED MOVING OUTDIR, or --batch TABLE OUTDIR");
  }
  if (!isBatch)
  {
    values["-f"].insert(values["-f"].begin(), first);
    values["-m"].insert(values["-m"].begin(), second);
  }
  values["-out"] = { isBatch ? first : third };

  std::map<std::string, std::string> spellings{ { "-out", "OUTDIR" } };
  for (const PairOption & option : pairOptions)
  {
    spellings[option.Flag] = option.Name;
  }
  Flags flags(spellings);
  for (const auto & [flag, given] : values)
  {
    for (std::size_t number = 0; number < given.size(); ++number)
    {
      flags.Set(flag, number, given[number]);
    }
  }
  return flags;
}

void
Register(const RegisterOptions & options)
{
  const Flags            flags = ToFlags(options);
  const RegisterSettings settings = options.Settings.Parse();
  const FolderLock       lock(flags.Get("-out"));
  Log                    log("info");
  if (flags.Has("-batch"))
  {
    RunBatch(flags,
             { "register.log",
               [] { return std::nullopt; },
               [&](const ListedPair & pair, Log & own) { return RegisterUnlessFinished(pair, settings, own); } },
             log);
    return;
  }
  const ProgressLine progress("register");
  RegisterTransformTypes();
  // Starting the device takes longer than all the reading. If it fails, it fails again after the files' own faults.
  const auto started = std::async(std::launch::async, [] { const Job job("itkocl register"); });
  RegisterPair(flags, settings, {}, log);
}
} // namespace

void
AddRegisterCommand(CLI::App & program)
{
  const auto options = std::make_shared<RegisterOptions>();
  CLI::App & command =
    *program.add_subcommand("register", "Align two 2D or 3D images, and write the transform and its inverse");
  command.add_option("FIXED", options->Arguments[0], "The image that stays, as a file or a DICOM folder")
    ->type_name("");
  command.add_option("MOVING", options->Arguments[1], "The image that is moved onto it")->type_name("");
  command
    .add_option(
      "OUTDIR", options->Arguments[2], "Gets warped, forward, inverse, affine.mat, report.png and quality.json")
    ->type_name("");

  options->Settings.AddTo(command);

  for (const PairOption & option : pairOptions)
  {
    CLI::Option * added = command.add_option(option.Name, options->ValuesOfFlag[option.Flag], option.Help)
                            ->type_name(option.ValueName)
                            ->allow_extra_args(false);
    if (!option.Repeats)
    {
      added->expected(1);
    }
  }
  command.get_option("--convention")->transform(CLI::IsMember(TransformReader::ListConventions(), CLI::ignore_case));
  command.get_option("--jobs")->check(CLI::Range(1, 1024))->needs("--batch");
  command.callback([options] { Register(*options); });
}
} // namespace itk::ocl::apps
