// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/CompletionRecord.h"

#include "elastix/files/Words.h"
#include "io/Messages.h"
#include "io/OutputFolder.h"
#include "pairs/InputFiles.h"

#include <algorithm>
#include <set>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

/** Earlier versions name the report before this title, and list its file among the registration's. */
constexpr std::string_view ReportStart = "\n-report '";
constexpr std::string_view ResultsTitle = "'\nResults:\n";

/** Removes a line that starts with a flag, and the indented ones below it. */
std::string
TakeRequest(std::string_view & text)
{
  std::string lines;
  while (!text.empty() && text.front() == (lines.empty() ? '-' : ' '))
  {
    lines += std::string(elx::TakeLine(text)) + '\n';
  }
  return lines;
}
} // namespace

bool
Extra::Owns(const fs::path & name) const
{
  const std::string start = name.begin()->string();
  return start == Stem + Extension || (Flag != "-report" && (start == Stem || start.rfind(Stem + '.', 0) == 0));
}

std::string
DescribeInput(const std::string & flag, const fs::path & name)
{
  // Reading an image to hash it would cost a good part of registering it.
  std::string    text = flag + ' ' + Quote(fs::weakly_canonical(fs::absolute(name))) + '\n';
  const PathList files = ListInputFiles(flag, name);
  for (const fs::path & file : std::set(files.begin(), files.end()))
  {
    if (std::error_code missing; fs::is_regular_file(file, missing))
    {
      text += "  " + Quote(fs::canonical(file)) + ", " + std::to_string(fs::file_size(file)) + " bytes, time " +
              std::to_string(fs::last_write_time(file).time_since_epoch().count()) + '\n';
    }
  }
  return text;
}

CompletionRecord::CompletionRecord(const Flags & flags, const std::string & settings, const std::vector<Extra> & extras)
  : m_Folder(flags.Get("-out"))
{
  for (const char * flag : RegistrationInputFlags)
  {
    for (const std::string & file : flags.GetAll(flag))
    {
      m_Inputs += DescribeInput(flag, file);
    }
  }
  if (flags.Has("-t0") && flags.Has("-convention"))
  {
    m_Inputs += "-convention " + flags.Get("-convention") + '\n';
  }
  m_Inputs += settings;
  for (const Extra & extra : extras)
  {
    const std::string output = extra.Flag + ' ' + Quote(extra.Stem + extra.Extension);
    m_Extras.emplace(extra.Flag == "-labels" ? DescribeInput(output + " from", extra.Value) : output + '\n', extra);
  }
}

auto
CompletionRecord::Read(const fs::path & folder) -> std::optional<Contents>
{
  const std::string text = ReadRecord(folder / Name);
  const std::size_t title = text.find(ResultsTitle);
  const std::size_t report = text.rfind(ReportStart, title);
  if (text.rfind("-f '", 0) != 0 || title == text.npos || report == text.npos)
  {
    return std::nullopt;
  }
  Contents          contents{ text.substr(0, report + 1), {} };
  const std::string reportLine = text.substr(report + 1, title + 1 - report);
  std::string_view  rest = std::string_view(text).substr(title + ResultsTitle.size());
  for (ListedFile & file : TakeFileList(rest))
  {
    contents.Results[reportLine == "-report " + Quote(file.Name) + '\n' ? reportLine : ""].push_back(std::move(file));
  }
  constexpr std::size_t mostExtras = 10'000;
  while (!rest.empty() && rest.front() == '-' && contents.Results.size() < mostExtras)
  {
    const std::string request = TakeRequest(rest);
    contents.Results[request] = TakeFileList(rest);
  }
  return rest.find_first_not_of('\n') == rest.npos ? std::optional(std::move(contents)) : std::nullopt;
}

FileList
CompletionRecord::ListAllFiles(const fs::path & folder)
{
  const auto contents = Read(folder);
  if (!contents)
  {
    return {};
  }
  FileList files = ListFiles(folder, { Name });
  for (const auto & section : contents->Results)
  {
    files.insert(files.end(), section.second.begin(), section.second.end());
  }
  return files;
}

std::optional<std::vector<Extra>>
CompletionRecord::FindMissingExtras() const
{
  auto       contents = Read(m_Folder);
  const auto stands = [&](const std::string & request) {
    const FileList & files = contents->Results[request];
    return std::all_of(files.begin(), files.end(), [&](const ListedFile & file) { return file.StandsIn(m_Folder); });
  };
  if (!contents || contents->Inputs != m_Inputs || !stands(""))
  {
    return std::nullopt;
  }
  std::vector<Extra> missing;
  for (const auto & [request, extra] : m_Extras)
  {
    if (contents->Results[request].empty() || !stands(request))
    {
      missing.push_back(extra);
    }
  }
  return missing;
}

void
CompletionRecord::Write(const PathList & names) const
{
  this->Save({}, names);
}

void
CompletionRecord::Extend(const PathList & names) const
{
  Sections sections = Read(m_Folder).value().Results;
  for (auto section = sections.begin(); section != sections.end();)
  {
    const auto isReplaced = [&](const ListedFile & file) { return std::count(names.begin(), names.end(), file.Name); };
    const bool goes =
      !section->first.empty() && std::any_of(section->second.begin(), section->second.end(), isReplaced);
    section = goes ? sections.erase(section) : std::next(section);
  }
  this->Save(std::move(sections), names);
}

void
CompletionRecord::Save(Sections sections, const PathList & newNames) const
{
  for (const ListedFile & file : ListFiles(m_Folder, newNames))
  {
    const auto owner =
      std::find_if(m_Extras.begin(), m_Extras.end(), [&](const auto & extra) { return extra.second.Owns(file.Name); });
    sections[owner == m_Extras.end() ? "" : owner->first].push_back(file);
  }
  std::string text = m_Inputs + std::string(ReportStart.substr(1)) + std::string(ResultsTitle);
  for (const auto & [request, files] : sections)
  {
    text += request + FormatFileList(files);
  }
  OutputFolder folder(m_Folder);
  folder.AddText(Name, text);
  folder.Commit({});
}
} // namespace itk::ocl::apps
