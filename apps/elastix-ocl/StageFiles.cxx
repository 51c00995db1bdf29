// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StageFiles.h"

#include "common/IsolatedWrite.h"
#include "common/Messages.h"
#include "common/Progress.h"
#include "common/WriteImage.h"
#include "resampling/Geometry.h"
#include "resampling/TransformFiles.h"
#include "resampling/TransformImages.h"

#include <fstream>

namespace itk::ocl::apps
{
namespace
{
constexpr const char * TransformStem = "TransformParameters";

std::string
ReadItkExtension(const OclParameterMap & map)
{
  constexpr const char * key = "ITKTransformOutputFileNameExtension";
  if (!map.GetBool("WriteITKCompositeTransform", false))
  {
    return "";
  }
  const std::string extension = map.GetChoice(key, { "h5", "hdf5", "tfm", ".h5", ".hdf5", ".tfm" }, "h5");
  return extension.front() == '.' ? extension : '.' + extension;
}
} // namespace

StageFiles::StageFiles(const PairFiles & pair, const std::filesystem::path & folder, std::size_t stage, Log & log)
  : m_Pair(pair)
  , m_Parameters(pair.Maps[stage])
  , m_Stage(stage)
  , m_Log(log)
  , m_Result(m_Parameters)
  , m_ItkExtension(ReadItkExtension(m_Parameters))
  , m_Folder(folder)
{
  std::vector<std::string> names{ NameOf(TransformStem, ".txt"), NameOf(TransformStem, "-Composite" + m_ItkExtension) };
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
      names.push_back(NameOf(TransformStem, ".txt", level));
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
                    { m_Result.Types.OutputType });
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
StageFiles::AddText(const std::string & name, const std::string & text)
{
  std::ofstream stream(m_Folder.GetStagingPath() / name, std::ios::binary);
  if (!(stream << text << std::flush))
  {
    throw std::system_error(errno, std::generic_category(), "cannot write " + Quote(m_Folder.GetPath() / name));
  }
}

void
StageFiles::AddTransform(const std::string & name, OclParameterMap map)
{
  const std::filesystem::path initial =
    m_Stage > 0      ? m_Folder.GetPath() / (TransformStem + ('.' + std::to_string(m_Stage - 1)) + ".txt")
    : m_Pair.Initial ? m_Pair.Initial->GetMaps().back().GetFile()
                     : "";
  for (const char * key : { "InitialTransformParameterFileName", "InitialTransformParametersFileName" })
  {
    if (!initial.empty())
    {
      // Old elastix looks for an initial transform from the working folder only.
      map.Set(key, { std::filesystem::absolute(initial).lexically_normal().u8string() });
    }
  }
  AddText(name, map.Format());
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
  const ProgressStep uncounted(0);
  WriteImage(MakeResultImage(chain, m_Result, m_Pair.Moving.front()), m_Folder, name, m_Result.IsCompressed);
}

void
StageFiles::AddItkTransform(const Registrar & registrar)
{
  const std::string        name = NameOf(TransformStem, "-Composite" + m_ItkExtension);
  OclAnyTransform::Pointer transform = registrar.GetTransform();
  if (const std::string part = OclFindUnstorablePart(*transform); !part.empty())
  {
    const ProgressStep uncounted(0);
    const Grid         grid = DropFlatAxes(m_Pair.Fixed.front().GetGrid(), m_Pair.Dimension);
    m_Log.Warn("ITK's files cannot hold " + part + ", so " + name +
               " is a displacement field on the fixed image's grid");
    transform = ToFieldTransform(SampleTransform(*transform, TransformQuantity::Displacement, grid, grid));
  }
  try
  {
    WriteInChildProcess(
      [&] { OclWriteTransformFile(*OclMakeCompositeTransform({ transform }), m_Folder.GetStagingPath() / name); });
  }
  catch (const std::system_error & error)
  {
    throw std::system_error(error.code(), "cannot write " + Quote(m_Folder.GetPath() / name));
  }
}

void
StageFiles::AddIteration(const Registrar & registrar)
{
  const RegistrationStatus & status = registrar.GetStatus();
  if (Asks("WriteTransformParametersEachIteration", false, status.level))
  {
    std::string number = std::to_string(status.iteration);
    number.insert(0, 7 - std::min<std::size_t>(number.size(), 7), '0');
    AddTransform(NameOf(TransformStem, ".It" + number + ".txt", status.level), registrar.GetCurrentTransformMap());
  }
}

void
StageFiles::AddLevel(const Registrar & registrar, const std::string & iterationTable)
{
  const unsigned int level = registrar.GetStatus().level;
  if (Asks("WriteIterationInfo", true))
  {
    AddText(NameOf("IterationInfo", ".txt", level), iterationTable);
  }
  if (Asks("WriteTransformParametersEachResolution", false, level))
  {
    AddTransform(NameOf(TransformStem, ".txt", level), registrar.GetCurrentTransformMap());
  }
  if (Asks("WriteResultImageAfterEachResolution", false, level))
  {
    std::vector<OclParameterMap> maps = registrar.GetTransformMaps();
    maps.push_back(registrar.GetCurrentTransformMap());
    AddResult(NameOf(m_Result.Name, m_Result.Extension, level), MakeChain(maps));
  }
}

void
StageFiles::Finish(const Registrar & registrar)
{
  // The next stage's file names this one's.
  if (Asks("WriteFinalTransformParameters", true) || m_Stage + 1 < m_Pair.Maps.size())
  {
    AddTransform(NameOf(TransformStem, ".txt"), registrar.GetTransformMaps().back());
  }
  if (!m_ItkExtension.empty())
  {
    AddItkTransform(registrar);
  }
  if (Asks("WriteResultImage", true))
  {
    AddResult(NameOf(m_Result.Name, m_Result.Extension), MakeChain(registrar.GetTransformMaps()));
  }
  m_Folder.Commit(m_Pair.Inputs);
}
} // namespace itk::ocl::apps
