// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ResultFolder.h"

#include "pairs/CompletionRecord.h"
#include "pairs/FileList.h"

#include "elastix/files/NamedFiles.h"
#include "io/ElastixImages.h"
#include "io/Messages.h"

#include <algorithm>
#include <regex>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

constexpr const char * ListName = ".elastix-ocl-files";

/** A name such as result.1.R2.nii.gz, in its parts. */
struct StageFileName
{
  std::string  Stem;
  unsigned int Stage{};
  bool         IsFinal{}; ///< Not of a level or an iteration.
  std::string  Extension;
};

std::optional<StageFileName>
ParseStageFileName(const std::string & name)
{
  static const std::regex pattern(
    R"((.*)\.(0|[1-9]\d{0,3})(\.R\d+(?:\.It\d+)?|-Composite)?((?:\.[A-Za-z][A-Za-z0-9]*)+))");
  std::smatch parts;
  if (!std::regex_match(name, parts, pattern))
  {
    return std::nullopt;
  }
  return StageFileName{ parts[1], static_cast<unsigned int>(std::stoul(parts[2])), !parts[3].matched, parts[4] };
}

/** Tells the files of an earlier run by elastix's names, which is all that an old folder offers. */
class EarlierStages
{
public:
  EarlierStages(const fs::path & folder, const std::vector<OclParameterMap> & newStages)
  {
    for (const OclParameterMap & map : newStages)
    {
      const ResultSettings settings(map);
      m_ImageStems.insert(settings.Name);
      m_NewExtensions.insert(settings.Extension);
    }
    std::error_code unlisted;
    for (const auto & entry : fs::directory_iterator(folder, unlisted))
    {
      if (auto name = ParseStageFileName(entry.path().filename()); name && entry.is_regular_file(unlisted))
      {
        if (name->Stem == elx::StageStem && name->IsFinal && (name->Extension == ".txt" || name->Extension == ".toml"))
        {
          this->ReadStage(entry, m_Stages[name->Stage]);
        }
        m_Names.emplace(entry.path().filename(), std::move(*name));
      }
    }
  }

  PathList
  ListFiles() const
  {
    PathList files;
    for (const auto & [file, name] : m_Names)
    {
      if (this->IsOfRun(name.Stage) && this->IsOutput(name))
      {
        files.push_back(file);
      }
    }
    return files;
  }

private:
  struct Stage
  {
    bool                  IsRead{};
    bool                  FollowsStageBefore{};
    std::set<std::string> ImageExtensions;
  };

  static void
  ReadStage(const fs::path & file, Stage & stage)
  try
  {
    const auto map = OclParameterMap::Read(file);
    stage.ImageExtensions.insert(ResultSettings(map).Extension);
    stage.FollowsStageBefore = stage.FollowsStageBefore || elx::NamesStageBefore(map);
    stage.IsRead = true;
  }
  catch (const OclFileError &)
  {
    // An interrupted run of elastix leaves half a file.
    return;
  }

  /** A user may have given such a name to a transform of their own, but that does not follow the stage before it. */
  bool
  IsOfRun(unsigned int number) const
  {
    const auto stage = m_Stages.find(number);
    return number == 0 || (stage != m_Stages.end() && stage->second.IsRead ? stage->second.FollowsStageBefore
                                                                           : m_Stages.count(number - 1) > 0);
  }

  bool
  IsOutput(const StageFileName & name) const
  {
    static const std::set<std::string> ofTransforms{ ".txt", ".toml", ".h5", ".hdf5", ".tfm", ".mat", ".txt.dat" };
    if (name.Stem == elx::StageStem)
    {
      return ofTransforms.count(name.Extension) > 0;
    }
    if (name.Stem == "IterationInfo")
    {
      return !name.IsFinal && name.Extension == ".txt";
    }
    // An image in another format than its stage's is the user's own conversion.
    const auto stage = m_Stages.find(name.Stage);
    const bool isKnown = stage != m_Stages.end() && stage->second.IsRead;
    return m_ImageStems.count(name.Stem) > 0 &&
           (isKnown ? stage->second.ImageExtensions : m_NewExtensions).count(name.Extension) > 0;
  }

  std::map<fs::path, StageFileName> m_Names;
  std::map<unsigned int, Stage>     m_Stages;
  std::set<std::string>             m_ImageStems{ "result" };
  std::set<std::string>             m_NewExtensions{ ".mhd" };
};

/** Whether EarlierStages will know the file, whatever the parameters of the next run are. */
bool
IsUsual(const fs::path & file)
{
  static const std::set<std::string> stems{ elx::StageStem, "IterationInfo", "result" };
  const auto                         name = ParseStageFileName(file);
  return name && stems.count(name->Stem) > 0;
}
} // namespace

ResultFolder::ResultFolder(const fs::path & path, PathList inputs, OtherInputs otherInputs)
  : m_Files(path)
  , m_Inputs(std::move(inputs))
  , m_OtherInputs(std::move(otherInputs))
{
  for (const auto & other : m_OtherInputs)
  {
    m_Inputs.push_back(other.first);
  }
}

void
ResultFolder::ReplaceEarlierRun(const std::vector<OclParameterMap> & stages)
{
  const fs::path & folder = m_Files.GetPath();
  PathList         names = EarlierStages(folder, stages).ListFiles();

  const std::string text = ReadRecord(folder / ListName);
  std::string_view  rest = text;
  for (const FileList & list : { TakeFileList(rest), CompletionRecord::ListAllFiles(folder) })
  {
    const PathList standing = FindStanding(list, folder);
    names.insert(names.end(), standing.begin(), standing.end());
  }
  m_Earlier = { names.begin(), names.end() };
  m_Earlier.insert(ListName);
  for (const fs::path & name : names)
  {
    for (const fs::path & data : DataFilesOf(folder / name))
    {
      // A header that the user has edited may name any file.
      if (data.filename().string().rfind(name.stem().string(), 0) == 0)
      {
        m_Earlier.insert(name.parent_path() / data.filename());
      }
    }
  }
  for (const fs::path & name : m_Earlier)
  {
    m_Files.RemoveOnCommit(name);
  }
}

void
ResultFolder::Reserve(const fs::path & name)
{
  const fs::path file = m_Files.GetPath() / name;
  if (!m_Reserved.insert(name).second)
  {
    throw std::runtime_error("two outputs have the name " + Quote(file) + "; choose another for one of them");
  }
  for (const auto & [input, line] : m_OtherInputs)
  {
    if (std::error_code missing; fs::equivalent(file, input, missing))
    {
      throw std::runtime_error("cannot write " + Quote(file) + ": it is an input of line " + std::to_string(line) +
                               "; give this row another folder, or that one a copy of the file");
    }
  }
  m_Files.RequireReplaceable(name, m_Inputs);
}

std::uint64_t
ResultFolder::FindFreeInitialNumber() const
{
  std::uint64_t   free = 0;
  std::error_code ignored;
  for (const auto & entry : fs::directory_iterator(m_Files.GetPath(), ignored))
  {
    const auto name = ParseStageFileName(entry.path().filename());
    const auto isEntry = [&](const fs::path & input) { return fs::equivalent(entry, input, ignored); };
    if (name && name->Stem == elx::InitialStem &&
        (m_Earlier.count(entry.path().filename()) == 0 || std::any_of(m_Inputs.begin(), m_Inputs.end(), isEntry)))
    {
      free = std::max<std::uint64_t>(free, name->Stage + 1);
    }
  }
  return free;
}

void
ResultFolder::ListUnusualFiles() const
{
  PathList names = ListFilesIn(m_Files.GetTemporaryPath());
  names.erase(std::remove_if(names.begin(), names.end(), IsUsual), names.end());
  if (!names.empty())
  {
    m_Files.AddText(ListName, FormatFileList(ListFiles(m_Files.GetTemporaryPath(), names)));
  }
}

PathList
ResultFolder::Commit()
{
  return m_Files.Commit(m_Inputs);
}
} // namespace itk::ocl::apps
