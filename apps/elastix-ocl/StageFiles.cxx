// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StageFiles.h"

#include "elastix/files/NamedFiles.h"
#include "elastix/files/StoredTransforms.h"
#include "elastix/files/Syntax.h"
#include "elastix/files/Words.h"
#include "io/AnyTransformix.h"
#include "io/Messages.h"
#include "io/TransformFiles.h"
#include "io/Warnings.h"
#include "io/WriteImage.h"
#include "pairs/DescribeImage.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
using namespace io;
using elx::StageStem;

namespace
{
/** The extensions that ITK's writer knows, each with one of the same format that ours does. */
const std::map<std::string, std::string> itkFormats{ { ".h5", ".h5" },   { ".hdf5", ".h5" }, { ".hdf", ".h5" },
                                                     { ".hd5", ".h5" },  { ".he5", ".h5" },  { ".h4", ".h5" },
                                                     { ".hdf4", ".h5" }, { ".he4", ".h5" },  { ".tfm", ".tfm" },
                                                     { ".txt", ".tfm" }, { ".mat", ".mat" } };

/** In lower case and with its dot, however it is spelt. elastix takes an empty value for none. */
std::string
ReadExtension(const OclParameterMap & map, const char * key, const std::string & fallback)
{
  const std::string value = map.Count(key) == 0 ? "" : elx::ToLower(map.GetString(key));
  return value.empty() ? fallback : value.front() == '.' ? value : '.' + value;
}

std::string
ReadTransformExtension(const OclParameterMap & map)
{
  constexpr const char * key = "OutputTransformParameterFileFormat";
  std::string            extension = ReadExtension(map, key, ".txt");
  return extension == ".txt" || extension == ".toml" ? extension : map.GetChoice(key, { "txt", "TOML" });
}

std::string
ReadItkExtension(const OclParameterMap & map)
{
  constexpr const char * key = "ITKTransformOutputFileNameExtension";
  std::string extension = ReadExtension(map, key, map.GetBool("WriteITKCompositeTransform", false) ? ".h5" : "");
  if (extension == ReadTransformExtension(map) && extension == ".txt")
  {
    throw map.MakeError(key, "ITK's file would have the name of the stage's own; use tfm, which is the same format");
  }
  return extension.empty() || itkFormats.count(extension) > 0 ? extension : map.GetChoice(key, { "h5", "tfm", "mat" });
}
} // namespace

std::string
NameTransformFile(const ParameterFiles & parameters, std::size_t stage)
{
  return fmt::format("{}.{}{}", StageStem, stage, ReadTransformExtension(parameters.Maps[stage]));
}

std::string
NameIterationFile(std::size_t stage, unsigned int level)
{
  return fmt::format("IterationInfo.{}.R{}.txt", stage, level);
}

OclTransformChain
MakeChain(const Registrar & registrar, const std::optional<OclParameterMap> & current)
{
  std::vector<OclParameterMap> maps = registrar.GetInitialMaps().value();
  maps.insert(maps.end(), registrar.GetTransformMaps().begin(), registrar.GetTransformMaps().end());
  if (current)
  {
    maps.push_back(*current);
  }
  return OclTransformChain(std::move(maps), CheckedReaders());
}

StageFiles::StageFiles(const PairFiles &   pair,
                       ResultFolder &      folder,
                       std::size_t         stage,
                       const std::string & initialName)
  : m_Pair(pair)
  , m_Parameters(pair.Maps[stage])
  , m_Stage(stage)
  , m_Result(m_Parameters)
  , m_ItkExtension(ReadItkExtension(m_Parameters))
  , m_Extension(ReadTransformExtension(m_Parameters))
  , m_InitialName(elx::NameFileBeside(folder.GetFiles().GetPath(), initialName))
  , m_Folder(folder.GetFiles())
{
  // The syntax may be unable to hold an absolute path.
  static_cast<void>(FormatTransform({}));
  if (pair.IsSeries && !std::exchange(m_ItkExtension, "").empty())
  {
    Warn("ITK's files cannot hold a transform for each frame of a series, so only elastix's are written");
  }

  const auto reserveIf = [&](bool isWanted, const std::string & name) {
    if (isWanted)
    {
      folder.Reserve(name);
    }
    return isWanted;
  };
  reserveIf(Asks("WriteFinalTransformParameters", true) || stage + 1 < pair.Maps.size(),
            NameOf(StageStem, m_Extension));
  reserveIf(!m_ItkExtension.empty(), NameOf(StageStem, m_ItkExtension));
  reserveIf(!m_ItkExtension.empty() && Asks("WriteITKCompositeTransform", false),
            NameOf(StageStem, "-Composite" + m_ItkExtension));
  bool hasResult = reserveIf(Asks("WriteResultImage", true), NameOf(m_Result.Name, m_Result.Extension));
  for (unsigned int level = 0; level < m_Parameters.GetNumber("NumberOfResolutions", 3); ++level)
  {
    reserveIf(Asks("WriteIterationInfo", true), NameIterationFile(stage, level));
    reserveIf(Asks("WriteTransformParametersEachResolution", false, level), NameOf(StageStem, m_Extension, level));
    hasResult |= reserveIf(Asks("WriteResultImageAfterEachResolution", false, level),
                           NameOf(m_Result.Name, m_Result.Extension, level));
    hasResult |= Asks("WriteResultImageAfterEachIteration", false, level) ||
                 Asks("WritePyramidImagesAfterEachResolution", false, level);
  }
  if (hasResult)
  {
    RequireWritable(m_Folder.GetPath() / NameOf(m_Result.Name, m_Result.Extension),
                    pair.Source->GetResultGrid(pair.GetFixedGrid()),
                    pair.Source->GetResultFormat(m_Parameters));
    pair.Source->WarnIfLabelsAreMixed(m_Parameters, "give it with -labels too, and take resultLabels for the result");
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

std::string
StageFiles::FormatTransform(OclParameterMap map) const
{
  elx::LinkMap(map, m_InitialName);
  return map.Format(elx::SyntaxOf(NameOf(StageStem, m_Extension)));
}

void
StageFiles::AddResult(const std::string & name, const OclTransformChain & chain)
{
  WriteCheckedImage(m_Pair.Source->Apply(chain), m_Folder, name, m_Result.IsCompressed, m_Pair.ResultSources);
}

void
StageFiles::AddItkTransform(const std::string & name, OclAnyTransform::Pointer transform)
{
  if (const std::string part = elx::FindUnstorablePart(*transform, name); !part.empty())
  {
    Warn("ITK's files cannot hold " + part + ", so " + name + " is a displacement field on the fixed image's grid");
    transform =
      ToFieldTransform(AnyTransformix(*transform, m_Pair.GetFixedGrid()).Sample(TransformQuantity::Displacement));
  }
  const std::filesystem::path written = std::filesystem::path(name).replace_extension(itkFormats.at(m_ItkExtension));
  WriteItkTransform(*transform, m_Folder, written);
  std::filesystem::rename(m_Folder.GetTemporaryPath() / written, m_Folder.GetTemporaryPath() / name);
}

void
StageFiles::AddIteration(const Registrar & registrar)
{
  const RegistrationStatus & status = registrar.GetStatus();
  if (Asks("WriteTransformParametersEachIteration", false, status.level))
  {
    m_Folder.AddText(NameOf(StageStem, fmt::format(".It{:07}{}", status.iteration, m_Extension), status.level),
                     FormatTransform(registrar.GetCurrentTransformMap()));
  }
  if (Asks("WriteResultImageAfterEachIteration", false, status.level))
  {
    AddResult(NameOf(m_Result.Name, fmt::format(".It{:07}{}", status.iteration, m_Result.Extension), status.level),
              MakeChain(registrar, registrar.GetCurrentTransformMap()));
  }
}

void
StageFiles::AddLevel(const Registrar & registrar, const std::string & iterationTable)
{
  const unsigned int level = registrar.GetStatus().level;
  for (const auto & [label, grid, pixels] : registrar.GetPyramidImages())
  {
    AnyImage image(ToAnyGrid(grid, m_Pair.Dimension), { m_Result.Type });
    image.SetComponent(0, pixels.data());
    WriteCheckedImage(
      image, m_Folder, NameOf(label, m_Result.Extension, level), m_Result.IsCompressed, m_Pair.ResultSources);
  }
  if (Asks("WriteIterationInfo", true))
  {
    m_Folder.AddText(NameIterationFile(m_Stage, level), iterationTable);
  }
  if (Asks("WriteTransformParametersEachResolution", false, level))
  {
    m_Folder.AddText(NameOf(StageStem, m_Extension, level), FormatTransform(registrar.GetCurrentTransformMap()));
  }
  if (Asks("WriteResultImageAfterEachResolution", false, level))
  {
    AddResult(NameOf(m_Result.Name, m_Result.Extension, level),
              MakeChain(registrar, registrar.GetCurrentTransformMap()));
  }
}

void
StageFiles::Finish(const Registrar & registrar)
{
  // The next stage's file names this one's.
  if (Asks("WriteFinalTransformParameters", true) || m_Stage + 1 < m_Pair.Maps.size())
  {
    m_Folder.AddText(NameOf(StageStem, m_Extension), FormatTransform(registrar.GetTransformMaps().back()));
  }
  if (!m_ItkExtension.empty())
  {
    AddItkTransform(NameOf(StageStem, m_ItkExtension),
                    OclTransformChain(std::vector{ registrar.GetTransformMaps().back() }).GetAnyTransform());
  }
  if (!m_ItkExtension.empty() && Asks("WriteITKCompositeTransform", false))
  {
    AddItkTransform(NameOf(StageStem, "-Composite" + m_ItkExtension),
                    OclMakeCompositeTransform({ registrar.GetTransform() }));
  }
  if (Asks("WriteResultImage", true))
  {
    AddResult(NameOf(m_Result.Name, m_Result.Extension), MakeChain(registrar));
  }
}
} // namespace itk::ocl::apps
