// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "MeanShape.h"
#include "RegisterInputs.h"
#include "RegisterPair.h"
#include "Subcommands.h"
#include "io/FolderLock.h"
#include "io/ReadImage.h"
#include "io/TransformFiles.h"
#include "io/Warnings.h"
#include "io/WriteImage.h"
#include "pairs/CompletionRecord.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

struct TemplateOptions
{
  std::string              Folder;
  std::vector<std::string> Images;
  std::vector<std::string> Labels;
  unsigned int             Rounds{ 3 };
  SettingOptions           Settings;
};

/** Each round registers the images to the last round's template, and is kept until the next has ended. */
class TemplateBuilder
{
public:
  explicit TemplateBuilder(const TemplateOptions & options)
    : m_Options(options)
    , m_Settings(options.Settings.Parse())
    , m_Lock(options.Folder)
  {
    m_Settings.VotesOnLabels = true;
    const ImageHeader first = ReadImageHeader(options.Images.front());
    for (const std::vector<std::string> * names : { &options.Images, &options.Labels })
    {
      for (const std::string & name : *names)
      {
        const ImageHeader header = ReadImageHeader(name);
        if (DropFlatAxes(header.Axes, 2).size() != DropFlatAxes(first.Axes, 2).size() ||
            (names == &options.Images && header.Format.Components != first.Format.Components))
        {
          throw std::runtime_error(
            fmt::format("{} has {}, but {} has {}; give images that are all 2D or all 3D, with the same channels",
                        Quote(name),
                        DescribePixels(header.Axes, header.Format),
                        Quote(options.Images.front()),
                        DescribePixels(first.Axes, first.Format)));
        }
        const PathList files = FilesOfImage(name);
        m_Inputs.insert(m_Inputs.end(), files.begin(), files.end());
      }
    }
    const fs::path file = this->FileOf(options.Rounds);
    RequireWritable(file,
                    DropFlatAxes(first.Axes, 2),
                    { ScalarType::Float32,
                      first.Format.Components,
                      first.Format.Components == 1 ? IOPixelEnum::SCALAR : IOPixelEnum::VECTOR });
    OutputFolder(options.Folder).RequireReplaceable(file.filename(), m_Inputs);
    for (std::size_t number = 0; number < options.Images.size(); ++number)
    {
      const OutputFolder folder(this->FolderOf(number));
      folder.RequireReplaceable("warped." + m_Settings.Format, m_Inputs);
      if (!options.Labels.empty())
      {
        folder.RequireReplaceable("labels." + m_Settings.Format, m_Inputs);
      }
    }
  }

  void
  Run()
  {
    unsigned int finished = m_Options.Rounds;
    while (finished > 0 && !this->RecordOf(finished).FindMissingExtras())
    {
      --finished;
    }
    if (finished > 0)
    {
      m_Log.Inform(fmt::format("Skipped {} of {} rounds, which are finished", finished, m_Options.Rounds));
    }
    for (unsigned int round = finished + 1; round <= m_Options.Rounds; ++round)
    {
      this->RunRound(round);
    }
    for (std::size_t number = 0; number < m_Options.Images.size(); ++number)
    {
      this->WriteTransforms(number);
    }
    this->WarnOfEarlierFolders();
    m_Log.Inform("The template is " + Quote(this->FileOf(m_Options.Rounds)) + '.');
  }

private:
  /** The template after so many rounds. */
  fs::path
  FileOf(unsigned int round) const
  {
    return round == 0                  ? fs::path(m_Options.Images.front())
           : round == m_Options.Rounds ? fs::path(m_Options.Folder) / ("template." + m_Settings.Format)
                                       : fs::path(m_Options.Folder) / fmt::format("round{}.mha", round);
  }

  fs::path
  FolderOf(std::size_t number) const
  {
    return fs::path(m_Options.Folder) /
           fmt::format("{:0{}}", number + 1, std::to_string(m_Options.Images.size()).size());
  }

  void
  WarnOfEarlierFolders() const
  {
    std::set<fs::path> own;
    for (std::size_t number = 0; number < m_Options.Images.size(); ++number)
    {
      own.insert(this->FolderOf(number).filename());
    }
    for (const fs::directory_entry & entry : fs::directory_iterator(m_Options.Folder))
    {
      if (std::error_code missing;
          own.count(entry.path().filename()) == 0 && fs::exists(entry.path() / CompletionRecord::Name, missing))
      {
        Warn(Quote(entry.path()) + " is of another run, and does not lead to this template; move or remove it");
      }
    }
  }

  static Flags
  FlagsOf(const fs::path & fixed, const std::vector<std::string> & moving, const fs::path & folder)
  {
    Flags flags(std::map<std::string, std::string>{});
    flags.Set("-f", 0, fixed);
    flags.Set("-out", 0, folder);
    for (std::size_t number = 0; number < moving.size(); ++number)
    {
      flags.Set("-m", number, moving[number]);
    }
    return flags;
  }

  CompletionRecord
  RecordOf(unsigned int round) const
  {
    return { FlagsOf(this->FileOf(0), m_Options.Images, m_Options.Folder),
             fmt::format(
               "template round {} in {} by {}", round, Quote(this->FileOf(round).filename()), Describe(m_Settings)) };
  }

  void
  RunRound(unsigned int round)
  {
    const CompletionRecord     record = this->RecordOf(round);
    std::optional<AlignedMean> mean;
    std::optional<MeanShape>   shape;
    double                     similarity = 0;
    for (const std::string & name : m_Options.Images)
    {
      const RegisterInputs inputs(FlagsOf(this->FileOf(round - 1), { name }, {}));
      if (const AnyImage & fixed = inputs.GetImages("-f").front(); !mean)
      {
        mean.emplace(inputs.GetGridOf(fixed), fixed.GetPixelFormat());
        shape.emplace(inputs.GetGridOf(fixed));
      }
      try
      {
        Job               job("itkocl template, for " + Quote(name));
        const DenseResult result = RegisterWithinHostMemory(job, inputs.MakeRequest(m_Settings.Options));
        shape->Add(job, result);
        mean->Add(inputs.GetImages("-m").front(), result);
        similarity += result.quality.SimilarityAfter / static_cast<double>(m_Options.Images.size());
      }
      catch (const std::exception & error)
      {
        throw std::runtime_error(fmt::format(
          "cannot register {} to {}: {}", Quote(name), Quote(this->FileOf(round - 1)), DescribeError(error)));
      }
    }

    Job job("itkocl template");

    OutputFolder folder(m_Options.Folder);
    WriteImage(shape->Deform(job, *mean), folder, this->FileOf(round).filename());
    for (const fs::path & name : FindStanding(CompletionRecord::ListAllFiles(m_Options.Folder), m_Options.Folder))
    {
      folder.RemoveOnCommit(name);
    }
    record.Write(folder.Commit(m_Inputs));
    m_Log.Inform(fmt::format("Round {} of {}: mean similarity {:.3f}", round, m_Options.Rounds, similarity));
  }

  void
  WriteTransforms(std::size_t number)
  {
    const std::string & name = m_Options.Images[number];

    ListedPair pair{ FlagsOf(this->FileOf(m_Options.Rounds), { name }, this->FolderOf(number)) };
    if (!m_Options.Labels.empty())
    {
      pair.Arguments.Set("-labels", 0, m_Options.Labels[number]);
    }
    for (const fs::path & input : m_Inputs)
    {
      if (std::error_code missing;
          fs::equivalent(fs::absolute(input).parent_path(), pair.Arguments.Get("-out"), missing))
      {
        pair.InputsOfOthers[input] = 0;
      }
    }

    const WarningScope naming([&](const std::string & warning) { Warn(Quote(name) + ": " + warning); });
    Log                quiet("off");
    const bool         isNew = RegisterUnlessFinished(pair, m_Settings, quiet).WasRegistered;
    m_Log.Inform(
      fmt::format("{} {} for {}", isNew ? "Finished" : "Kept", Quote(pair.Arguments.Get("-out")), Quote(name)));
  }

  const TemplateOptions & m_Options;
  RegisterSettings        m_Settings;
  FolderLock              m_Lock;
  PathList                m_Inputs;
  Log                     m_Log{ "info" };
};
} // namespace

void
AddTemplateCommand(CLI::App & program)
{
  const auto options = std::make_shared<TemplateOptions>();
  CLI::App & command =
    *program.add_subcommand("template", "Build the average of several images, in their average shape");
  AddFileOption(command, "OUTDIR", options->Folder, "Gets the template, and a numbered folder for each image")
    ->required();
  AddFileOption(command, "IMAGES", options->Images, "Two or more, all 2D or all 3D. The first gives the spacing")
    ->required();
  AddFileOption(command, "--labels", options->Labels, "One for each image, to carry along");
  command.add_option("--rounds", options->Rounds, "How often the average is improved. Default: 3")
    ->type_name("N")
    ->check(CLI::Range(1, 100));
  options->Settings.AddTo(command);
  command.callback([options] {
    if (options->Images.size() < 2 || fs::is_regular_file(options->Folder))
    {
      throw CLI::ValidationError("template", "give a folder for the results, and then two or more images");
    }
    if (!options->Labels.empty() && options->Labels.size() != options->Images.size())
    {
      throw CLI::ValidationError("--labels", fmt::format("give one for each of the {} images", options->Images.size()));
    }
    RegisterTransformTypes();
    TemplateBuilder(*options).Run();
  });
}
} // namespace itk::ocl::apps
