// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ReadableName.h"

#include "io/DetachedHeader.h"
#include "io/Messages.h"

#include "itksys/SystemTools.hxx"

#include <fstream>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

/** The file's name, with the extension that ITK needs to see. */
fs::path
ProperName(const fs::path & file)
{
  const std::string extension = itksys::SystemTools::LowerCase(file.extension());
  if (extension == ".mha" || extension == ".mhd")
  {
    return file.filename().replace_extension(extension);
  }
  std::ifstream bytes(file, std::ios::binary);
  const bool    isCompressed = bytes.get() == 0x1F && bytes.get() == 0x8B;
  return extension == ".nii" && isCompressed ? file.filename().replace_extension(".nii.gz") : file.filename();
}

/** Asked for a.nii.gz, ITK takes the pixels from a.nii if that exists. */
bool
HasUncompressedTwin(const fs::path & file)
{
  return file.extension() == ".gz" && file.stem().extension() == ".nii" && fs::exists(file.parent_path() / file.stem());
}

void
RequireDataFiles(const DetachedHeader & header)
{
  for (const fs::path & data : header.GetDataFiles())
  {
    // MetaIO also looks for compressed forms of the name.
    if (!fs::exists(data) && !fs::exists(data.string() + ".gz") && !fs::exists(data.string() + ".Z"))
    {
      throw std::runtime_error("its data file " + Quote(data) + " is missing; put it there, or mend the header");
    }
  }
}
} // namespace

ReadableName::ReadableName(const fs::path & file)
  : m_Path(file)
{
  if (fs::is_directory(file))
  {
    return;
  }
  const fs::path name = ProperName(file);
  const bool     isMisnamed = name != file.filename();
  if (const auto header = DetachedHeader::Read(file))
  {
    RequireDataFiles(*header);
    if (isMisnamed || !header->IsTidy())
    {
      // Through a link, because the readers take a space or a % in the real folder's name for syntax.
      MoveToScratchFolder(name);
      fs::create_directory_symlink(fs::absolute(file).parent_path(), m_Path.parent_path() / "data");
      if (!(std::ofstream(m_Path, std::ios::binary) << header->GetTidyText("data") << std::flush))
      {
        throw std::system_error(errno, std::generic_category(), "cannot write " + Quote(m_Path));
      }
    }
  }
  else if (isMisnamed || HasUncompressedTwin(file))
  {
    MoveToScratchFolder(name);
    fs::create_symlink(fs::absolute(file), m_Path);
  }
}

void
ReadableName::MoveToScratchFolder(const fs::path & name)
{
  m_Path = m_Scratch.emplace(fs::temp_directory_path()).GetPath() / name;
}
} // namespace itk::ocl::io
