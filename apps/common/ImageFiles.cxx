// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/ImageFiles.h"

#include "itksys/SystemTools.hxx"

#include <fstream>
#include <string>

namespace itk::ocl::apps
{
namespace
{
namespace fs = std::filesystem;
using Text = itksys::SystemTools;

std::string
Trim(std::string text)
{
  constexpr const char * blanks = " \t\r";
  text.erase(text.find_last_not_of(blanks) + 1);
  return text.erase(0, text.find_first_not_of(blanks));
}

/** MetaImage and NRRD headers name one data file, or say LIST and give one on each of the remaining lines. */
void
AddDataFiles(const fs::path & header, PathList & files)
{
  std::ifstream file(header, std::ios::binary);
  bool          inList = false;
  for (std::string line; std::getline(file, line);)
  {
    const std::size_t separator = line.find_first_of(":=");
    const std::string key = Text::LowerCase(Trim(line.substr(0, separator)));
    if (inList)
    {
      files.push_back(header.parent_path() / Trim(line));
    }
    else if (key == "elementdatafile" || key == "data file" || key == "datafile")
    {
      const std::string value = Trim(line.substr(separator + 1));
      files.push_back(header.parent_path() / value);
      inList = value.substr(0, value.find(' ')) == "LIST";
      if (!inList)
      {
        return;
      }
    }
  }
}
} // namespace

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
  if (extension == ".mha" || extension == ".mhd" || extension == ".nhdr")
  {
    AddDataFiles(path, files);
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
} // namespace itk::ocl::apps
