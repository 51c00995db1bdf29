// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ImageFiles.h"

#include "io/DetachedHeader.h"

#include "itksys/SystemTools.hxx"

#include <array>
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

PathList
DataFilesOf(const fs::path & header)
{
  const fs::path plain = Text::LowerCase(header.extension()) == ".gz" ? fs::path(header).replace_extension() : header;
  const std::string extension = Text::LowerCase(plain.extension());
  std::error_code   missing;
  if (extension == ".hdr")
  {
    const bool isCompressed = plain != header;
    for (const char * data : isCompressed ? std::array{ ".img.gz", ".IMG.GZ", ".img", ".IMG" }
                                          : std::array{ ".img", ".IMG", ".img.gz", ".IMG.GZ" })
    {
      if (const fs::path file = fs::path(plain).replace_extension(data); fs::exists(file, missing))
      {
        return { file };
      }
    }
  }
  try
  {
    const auto fields = DetachedHeader::Read(header);
    return fields ? fields->FindDataFiles() : PathList();
  }
  catch (const std::exception &)
  {
    // No program takes pixels through a header that it cannot read.
    return {};
  }
}
} // namespace itk::ocl::io
