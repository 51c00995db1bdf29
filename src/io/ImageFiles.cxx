// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ImageFiles.h"

#include "io/DetachedHeader.h"

#include "itksys/SystemTools.hxx"

#include <string>

namespace itk::ocl::io
{
namespace fs = std::filesystem;
using Text = itksys::SystemTools;

PathList
FilesOfImage(const fs::path & path)
{
  if (fs::is_directory(path))
  {
    return { fs::directory_iterator(path), fs::directory_iterator() };
  }

  PathList          files{ path };
  fs::path          plain = Text::LowerCase(path.extension()) == ".gz" ? fs::path(path).replace_extension() : path;
  const std::string extension = Text::LowerCase(plain.extension());
  if (const auto header = DetachedHeader::Read(path))
  {
    const PathList data = header->GetDataFiles();
    files.insert(files.end(), data.begin(), data.end());
  }
  else if (extension == ".hdr" || extension == ".img")
  {
    plain.replace_extension();
    for (const char * other : { ".hdr", ".img", ".hdr.gz", ".img.gz", ".HDR", ".IMG", ".HDR.GZ", ".IMG.GZ" })
    {
      files.emplace_back(plain.string() + other);
    }
  }
  return files;
}
} // namespace itk::ocl::io
