// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/InputFiles.h"

#include "elastix/files/MatrixFile.h"
#include "elastix/files/NamedFiles.h"
#include "elastix/components/Stages.h"
#include "io/formats/CreateImageIO.h"

#include "itkOclTransformFile.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

PathList
ListTransformFiles(const fs::path & file)
{
  // A pipe can be read only once.
  if (!fs::is_regular_file(file))
  {
    return {};
  }
  if (!IsChainFile(file))
  {
    return FilesOfImage(file);
  }
  PathList                 files;
  std::vector<std::string> warnings;
  for (const OclParameterMap & map : elx::ReadLinkedMaps(file, warnings))
  {
    const char * const key = elx::FindDataFileKey(map);
    const PathList     data = key ? FilesOfImage(elx::FindNamedFile(map, key, warnings)) : PathList();
    files.push_back(map.GetFile());
    files.insert(files.end(), data.begin(), data.end());
  }
  return files;
}
} // namespace

bool
IsChainFile(const fs::path & file)
{
  return !OclIsTransformFile(file) && !elx::IsMatrixFile(file) &&
         (OclParameterMap::HasUsualExtension(file) || !CreateImageIO(file, IOFileModeEnum::WriteMode));
}

PathList
ListInputFiles(const std::string & flag, const fs::path & name)
try
{
  return flag == "-t0" ? ListTransformFiles(name) : FilesOfImage(name);
}
catch (const std::exception &)
{
  // The registration will say what is wrong with it.
  return {};
}
} // namespace itk::ocl::apps
