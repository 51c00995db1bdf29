// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StageFiles.h"

#include "io/AnyTransformix.h"
#include "io/Messages.h"
#include "io/TransformFiles.h"
#include "io/WriteImage.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
constexpr const char * TransformStem = "TransformParameters";

std::string
ReadItkExtension(const OclParameterMap & map)
{
  constexpr const char * key = "ITKTransformOutputFileNameExtension";
  if (!map.GetBool("WriteITKCompositeTransform", false) && map.GetString(key, "").empty())
  {
    return "";
  }
  const std::string extension = map.GetChoice(key, { "h5", "hdf5", "tfm", ".h5", ".hdf5", ".tfm" }, "h5");
  return extension.front() == '.' ? extension : '.' + extension;
}

std::string
ReadTransformExtension(const OclParameterMap & map)
{
  return '.' + map.GetChoice("OutputTransformParameterFileFormat", { "txt", "toml" }, "txt");
}

/** What a stage's transform file calls its initial transform, if it has one. */
std::string
FindInitialName(const PairFiles & pair, const std::filesystem::path & folder, std::size_t stage)
{
  if (stage == 0 && !pair.Initial)
  {
    return "";
  }
  const std::filesystem::path file =
    stage == 0
      ? pair.Initial->GetMaps().back().GetFile()
      : folder / (TransformStem + ('.' + std::to_string(stage - 1)) + ReadTransformExtension(pair.Maps[stage - 1]));

  // Old elastix looks for it from the working folder only, so the whole path is best, if the syntax can hold that.
  std::string whole = std::filesystem::absolute(file).lexically_normal().u8string();
  if (std::none_of(whole.begin(), whole.end(), [](unsigned char letter) { return letter == '"' || letter < ' '; }))
  {
    return whole;
  }
  if (stage == 0)
  {
    throw std::runtime_error("a transform file cannot name " + Quote(whole) +
                             "; move the file of -t0 to a path with no quotation mark or control character");
  }
  return file.filename();
}
} // namespace

StageFiles::StageFiles(const PairFiles & pair, const std::filesystem::path & folder, std::size_t stage, Log & log)
  : m_Pair(pair)
  , m_Parameters(pair.Maps[stage])
  , m_Stage(stage)
  , m_Log(log)
  , m_Result(m_Parameters)
  , m_ItkExtension(ReadItkExtension(m_Parameters))
  , m_Extension(ReadTransformExtension(m_Parameters))
  , m_InitialName(FindInitialName(pair, folder, stage))
  , m_Folder(folder)
{
  std::vector<std::string> names{ NameOf(TransformStem, m_Extension),
                                  NameOf(TransformStem, m_ItkExtension),
                                  NameOf(TransformStem, "-Composite" + m_ItkExtension) };
  bool                     hasResult = Asks("WriteResultImage", true);
  if (hasResult)
  {
    names.push_back(NameOf(m_Result.Name, m_Result.Extension));
  }
  Asks("WriteIterationInfo", true);
  Asks("WriteFinalTransformParameters", true);
  for (unsigned int level = 0; level < m_Parameters.GetNumber("NumberOfResolutions", 3); ++level)
  {
    if (Asks("WriteTransformParametersEachResolution", false, level))
    {
      names.push_back(NameOf(TransformStem, m_Extension, level));
    }
    if (Asks("WriteResultImageAfterEachResolution", false, level))
    {
      hasResult = true;
      names.push_back(NameOf(m_Result.Name, m_Result.Extension, level));
    }
  }
  for (const std::string & name : names)
  {
    m_Folder.RequireReplaceable(name, pair.Inputs);
  }
  if (hasResult)
  {
    RequireWritable(folder / NameOf(m_Result.Name, m_Result.Extension),
                    DropFlatAxes(pair.Fixed.front().GetGrid(), pair.Dimension),
                    { m_Result.Type });
  }
}

std::string
StageFiles::NameOf(const std::string & stem, const std::string & extension, std::optional<unsigned int> level) const
{
  return stem + '.' + std::to_string(m_Stage) + (level ? ".R" + std::to_string(*level) : "") + extension;
}

bool
StageFiles::Asks(const char * key, bool fallback, unsigned int level) const
{
  return m_Parameters.GetBool(key, fallback, level);
}

void
StageFiles::AddTransform(const std::string & name, OclParameterMap map)
{
  for (const char * key : { "InitialTransformParameterFileName", "InitialTransformParametersFileName" })
  {
    if (!m_InitialName.empty())
    {
      map.Set(key, { m_InitialName });
    }
  }
  m_Folder.AddText(name,
                   map.Format(m_Extension == ".toml" ? OclParameterMap::Syntax::Toml : OclParameterMap::Syntax::Text));
}

OclTransformChain
StageFiles::MakeChain(std::vector<OclParameterMap> maps) const
{
  if (m_Pair.Initial)
  {
    maps.insert(maps.begin(), m_Pair.Initial->GetMaps().begin(), m_Pair.Initial->GetMaps().end());
  }
  return OclTransformChain(std::move(maps), CheckedReaders());
}

void
StageFiles::AddResult(const std::string & name, const OclTransformChain & chain)
{
  WriteCheckedImage(
    AnyTransformix(chain).ResampleImage(m_Pair.Moving.front(), m_Result.Type), m_Folder, name, m_Result.IsCompressed);
}

void
StageFiles::AddItkTransform(const std::string & name, OclAnyTransform::Pointer transform)
{
  if (const std::string part = OclFindUnstorablePart(*transform); !part.empty())
  {
    const AnyGrid grid = DropFlatAxes(m_Pair.Fixed.front().GetGrid(), m_Pair.Dimension);
    m_Log.Warn("ITK's files cannot hold " + part + ", so " + name +
               " is a displacement field on the fixed image's grid");
    transform = ToFieldTransform(AnyTransformix(*transform, grid).Sample(TransformQuantity::Displacement));
  }
  WriteItkTransform(*transform, m_Folder, name);
}

void
StageFiles::AddIteration(const Registrar & registrar)
{
  const RegistrationStatus & status = registrar.GetStatus();
  if (Asks("WriteTransformParametersEachIteration", false, status.level))
  {
    AddTransform(NameOf(TransformStem, fmt::format(".It{:07}{}", status.iteration, m_Extension), status.level),
                 registrar.GetCurrentTransformMap());
  }
}

void
StageFiles::AddLevel(const Registrar & registrar, const std::string & iterationTable)
{
  const unsigned int level = registrar.GetStatus().level;
  if (Asks("WriteIterationInfo", true))
  {
    m_Folder.AddText(NameOf("IterationInfo", ".txt", level), iterationTable);
  }
  if (Asks("WriteTransformParametersEachResolution", false, level))
  {
    AddTransform(NameOf(TransformStem, m_Extension, level), registrar.GetCurrentTransformMap());
  }
  if (Asks("WriteResultImageAfterEachResolution", false, level))
  {
    std::vector<OclParameterMap> maps = registrar.GetTransformMaps();
    maps.push_back(registrar.GetCurrentTransformMap());
    AddResult(NameOf(m_Result.Name, m_Result.Extension, level), MakeChain(maps));
  }
}

PathList
StageFiles::Finish(const Registrar & registrar)
{
  // The next stage's file names this one's.
  if (Asks("WriteFinalTransformParameters", true) || m_Stage + 1 < m_Pair.Maps.size())
  {
    AddTransform(NameOf(TransformStem, m_Extension), registrar.GetTransformMaps().back());
  }
  if (!m_ItkExtension.empty())
  {
    AddItkTransform(NameOf(TransformStem, m_ItkExtension),
                    OclTransformChain(std::vector{ registrar.GetTransformMaps().back() }).GetAnyTransform());
  }
  if (Asks("WriteITKCompositeTransform", false))
  {
    AddItkTransform(NameOf(TransformStem, "-Composite" + m_ItkExtension),
                    OclMakeCompositeTransform({ registrar.GetTransform() }));
  }
  if (Asks("WriteResultImage", true))
  {
    AddResult(NameOf(m_Result.Name, m_Result.Extension), MakeChain(registrar.GetTransformMaps()));
  }
  return m_Folder.Commit(m_Pair.Inputs);
}
} // namespace itk::ocl::apps
