// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/FileList.h"

#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"
#include "io/Messages.h"

#include <charconv>

#include <algorithm>

namespace itk::ocl::apps
{
namespace fs = std::filesystem;

namespace
{
/** Enough for a transform file of each of a million iterations. */
constexpr std::uint64_t MostRecordBytes = std::uint64_t{ 1 } << 26;
constexpr std::size_t   MostNameBytes = 1 << 14;

/** The reverse of io::Quote(), without the quotation marks. */
std::string
RestoreControlCharacters(std::string name)
{
  for (std::size_t at = 0; (at = name.find("\\x", at)) != name.npos && at + 4 <= name.size(); ++at)
  {
    unsigned int       code = 0;
    const char * const end = name.data() + at + 4;
    if (std::from_chars(end - 2, end, code, 16).ptr == end && code != 0 && (code < ' ' || code == 0x7F))
    {
      name.replace(at, 4, 1, static_cast<char>(code));
    }
  }
  return name;
}
} // namespace

bool
ListedFile::StandsIn(const fs::path & folder) const
{
  std::error_code missing;
  return fs::file_size(folder / Name, missing) == Size && !missing;
}

FileList
ListFiles(const fs::path & folder, const io::PathList & names)
{
  FileList files;
  for (const fs::path & name : names)
  {
    files.push_back({ fs::file_size(folder / name), name });
  }
  return files;
}

std::string
FormatFileList(const FileList & files)
{
  std::string text;
  for (const auto & [size, name] : files)
  {
    const std::string quoted = io::Quote(name);
    text += std::to_string(size) + ' ' + quoted.substr(1, quoted.size() - 2) + '\n';
  }
  return text;
}

FileList
TakeFileList(std::string_view & text)
{
  constexpr std::size_t mostFiles = 1 << 20;
  FileList              files;
  for (std::string_view rest = text; !rest.empty() && files.size() < mostFiles; text = rest)
  {
    const std::string_view line = elx::TakeLine(rest);
    const char * const     end = line.data() + line.size();
    std::uintmax_t         size = 0;
    const auto [blank, error] = std::from_chars(line.data(), end, size);
    if (error != std::errc() || end - blank < 2 || *blank != ' ' || line.size() > MostNameBytes)
    {
      break;
    }
    files.push_back({ size, RestoreControlCharacters({ blank + 1, end }) });
  }
  return files;
}

std::string
ReadRecord(const fs::path & file)
{
  std::error_code missing;
  return fs::is_regular_file(file, missing) ? elx::NormalizeText(elx::ReadBytes(file, MostRecordBytes), file) : "";
}

io::PathList
FindStanding(const FileList & files, const fs::path & folder)
{
  io::PathList names;
  for (const ListedFile & file : files)
  {
    if (file.StandsIn(folder))
    {
      names.push_back(file.Name);
    }
  }
  return names;
}

io::PathList
ListFilesIn(const std::filesystem::path & folder)
{
  io::PathList names;
  for (const std::filesystem::directory_entry & entry : std::filesystem::recursive_directory_iterator(folder))
  {
    if (entry.is_regular_file())
    {
      names.push_back(entry.path().lexically_relative(folder));
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}
} // namespace itk::ocl::apps
