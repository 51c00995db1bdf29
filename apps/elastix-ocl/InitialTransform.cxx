// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "InitialTransform.h"

#include "elastix/components/SeriesStages.h"
#include "elastix/files/MatrixFile.h"
#include "elastix/files/NamedFiles.h"
#include "elastix/files/Syntax.h"
#include "elastix/files/TextFile.h"
#include "io/Messages.h"
#include "io/TransformFiles.h"
#include "io/TransformStages.h"
#include "io/Warnings.h"
#include "io/WriteImage.h"
#include "pairs/InputFiles.h"

#include "detail/itkOclDirectionCosines.h"

#include <fmt/core.h>

#include <utility>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

/** Writes the stages of a chain in turn, each naming the one before it. */
class ChainWriter
{
public:
  ChainWriter(ResultFolder & folder, bool usesDirectionCosines)
    : m_Files(folder.GetFiles())
    , m_Number(folder.FindFreeInitialNumber())
    , m_UsesDirectionCosines(usesDirectionCosines)
  {}

  void
  AddStage(const OclParameterMap & map, TransformReader reader)
  {
    const char * const key = elx::FindDataFileKey(map);
    if (!key)
    {
      this->Append(map);
      return;
    }
    std::vector<std::string> reportedAlready;
    const fs::path           data = elx::FindNamedFile(map, key, reportedAlready);
    const std::string        kind = map.GetString("Transform");
    const bool               adds = map.GetString("HowToCombineTransforms", "Compose") == "Add";
    if (kind == "File" && !adds)
    {
      this->AddTransform(*reader.Read(data));
      return;
    }
    std::string name = this->NameOf(".dat");
    if (kind == "File")
    {
      // A sum cannot be taken apart.
      WriteItkTransform(*reader.Read(data), m_Files, name = this->NameOf(".h5"));
    }
    else if (kind == "DeformationFieldTransform")
    {
      name = this->WriteField(*OclMakeFieldTransform(*CheckedReaders().ReadField(data)));
    }
    else
    {
      m_Files.AddText(name, elx::ReadBytes(data, OclFileLimits::TextBytes));
    }
    OclParameterMap copy = map;
    copy.Set(key, { name });
    this->Append(copy);
  }

  void
  AddTransform(OclAnyTransform & transform)
  {
    for (const OclAnyTransform::Pointer & step : ListSteps(transform))
    {
      OclParameterMap map = DescribeStep(*step);
      // Without direction cosines, elastix drops the direction of a field.
      if (IsField(*step) && m_UsesDirectionCosines)
      {
        map.Set("Transform", { "DeformationFieldTransform" });
        map.Set("DeformationFieldFileName", { this->WriteField(*step) });
        map.Set("DeformationFieldInterpolationOrder", { "1" });
        map.Set("NumberOfParameters", { "0" });
      }
      else if (!map.Has("Transform"))
      {
        WriteItkTransform(*step, m_Files, this->NameOf(".h5"));
        map.Set("Transform", { "File" });
        map.Set("TransformFileName", { this->NameOf(".h5") });
      }
      map.Set("UseDirectionCosines", { m_UsesDirectionCosines ? "true" : "false" });
      this->Append(map);
    }
  }

  /** Writes the maps, and returns their chain. */
  OclTransformChain
  Finish() const
  {
    this->WriteMaps(m_Files.GetTemporaryPath());
    OclTransformChain chain = ReadChain(m_Files.GetTemporaryPath() / m_Maps.back().first);
    // Absolute paths must lead to where the files will be after the commit.
    if (elx::NameFileBeside(m_Files.GetPath(), m_Maps.back().first).is_absolute())
    {
      this->WriteMaps(m_Files.GetPath());
    }
    return chain;
  }

private:
  std::string
  NameOf(const std::string & extension) const
  {
    return elx::InitialStem + ('.' + std::to_string(m_Number)) + extension;
  }

  /** Written anew, because a copy might lack its data file, or be in the convention of another tool. */
  std::string
  WriteField(const OclAnyTransform & field) const
  {
    WriteCheckedImage(FieldImageOf(field), m_Files, this->NameOf(".mha"), false);
    return this->NameOf(".mha");
  }

  void
  Append(OclParameterMap map)
  {
    const bool isToml = elx::SyntaxOf(map.GetFile()) == OclParameterMap::Syntax::Toml;
    m_Maps.emplace_back(this->NameOf(isToml ? ".toml" : ".txt"), std::move(map));
    ++m_Number;
  }

  void
  WriteMaps(const fs::path & folder) const
  {
    fs::path before;
    for (auto [name, map] : m_Maps)
    {
      if (const char * const key = elx::FindDataFileKey(map))
      {
        map.Set(key, { elx::NameFileBeside(folder, map.GetString(key)) });
      }
      elx::LinkMap(map, elx::NameFileBeside(folder, std::exchange(before, name)));
      m_Files.AddText(name, map.Format(elx::SyntaxOf(name)));
    }
  }

  OutputFolder &                                    m_Files;
  std::uint64_t                                     m_Number;
  bool                                              m_UsesDirectionCosines;
  std::vector<std::pair<fs::path, OclParameterMap>> m_Maps; ///< Each with the name of its file.
};
} // namespace

InitialTransform::InitialTransform(const fs::path & file, const std::string & convention, const ImageGrids & grids)
  : m_File(file)
  , m_Reader("-convention", convention)
{
  if (IsChainFile(file))
  {
    const OclTransformChain chain = m_Reader.ReadChain(file);
    m_Maps = chain.GetMaps();
    m_Dimension = chain.GetDimension();
    m_Files = FilesOfChain(chain);
    for (const std::string & warning : chain.GetWarnings())
    {
      Warn(warning);
    }
  }
  else
  {
    m_Transform = m_Reader.Read(file, grids);
    m_Dimension = m_Transform->GetInputSpaceDimension();
    m_Files = FilesOfImage(file);
  }
  m_Reader.WarnIfConventionIsUnused();
}

bool
InitialTransform::DependsOnImages(const fs::path & file)
{
  return elx::IsMatrixFile(file) || (fs::exists(file) && !IsChainFile(file) && !OclIsTransformFile(file));
}

bool
InitialTransform::IsSeries() const
{
  return Registrar::NamesSeries(m_Maps);
}

std::size_t
InitialTransform::CountStages() const
{
  return m_Transform ? ListSteps(*m_Transform).size() : m_Maps.size();
}

void
InitialTransform::RequireSuitable(const AnyGrid & fixed, bool isSeries) const
{
  const std::size_t dimension = fixed.size();
  if (isSeries && (m_Transform || m_Dimension != dimension))
  {
    throw OclFileError(m_File,
                       0,
                       fmt::format("the images are series of {}D frames, and this {}D transform is not one of such a "
                                   "series; give -t0 a transform parameter file with a stack transform or a B-spline "
                                   "over space and time, or resample the series with it first",
                                   dimension - 1,
                                   m_Dimension));
  }
  if (m_Dimension != dimension)
  {
    throw OclFileError(m_File,
                       0,
                       fmt::format("the transform is {}D, but the images are {}D; give -t0 one of their dimension",
                                   m_Dimension,
                                   dimension));
  }
  if (isSeries && m_Maps.back().Count("Size") == dimension &&
      m_Maps.back().GetNumbers("Size").back() != static_cast<double>(fixed.back().Size))
  {
    Warn(fmt::format("{} is for a series of {} frames, and the images have {}, so each frame starts from the transform "
                     "at its time; check that it is the right file",
                     Quote(m_File),
                     m_Maps.back().GetNumbers("Size").back(),
                     fixed.back().Size));
  }
  if (isSeries && !this->IsSeries())
  {
    std::vector<fs::path>    files;
    std::vector<std::string> reportedAlready;
    for (const OclParameterMap & map : m_Maps)
    {
      elx::AppendSeriesStage(nullptr, map, { {}, true, files, reportedAlready });
    }
  }
}

OclTransformChain
InitialTransform::Store(ResultFolder & folder, const RegistrationRequest & request) const
{
  const bool  usesDirectionCosines = request.maps.front().GetBool("UseDirectionCosines", true);
  ChainWriter writer(folder, usesDirectionCosines);
  for (const OclParameterMap & map : m_Maps)
  {
    writer.AddStage(map, m_Reader);
  }
  if (m_Transform)
  {
    const RegistrationImage & fixed = request.fixed.front();
    writer.AddTransform(usesDirectionCosines
                          ? *m_Transform
                          : *elx::ToWorkingTransform(*m_Transform, fixed.grid, request.moving.front().grid));
  }
  return writer.Finish();
}
} // namespace itk::ocl::apps
