// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "CompletionRecord.h"

#include "io/Messages.h"
#include "io/OutputFolder.h"
#include "io/TransformFiles.h"

#include <fstream>
#include <set>
#include <sstream>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

PathList
FindFilesOf(const std::string & flag, const fs::path & file)
{
  try
  {
    return flag == "-t0" ? FilesOfChain(ReadChain(file)) : FilesOfImage(file);
  }
  catch (const std::exception &)
  {
    // The registration will say what is wrong with it.
    return {};
  }
}

/** Reading an image to hash it would cost a good part of registering it. */
std::string
DescribeFiles(const PathList & files)
{
  std::string text;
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

constexpr const char * ResultsTitle = "Results:";

std::string
DescribeResult(const fs::path & folder, const fs::path & name)
{
  std::error_code missing;
  return std::to_string(fs::file_size(folder / name, missing)) + ' ' + name.string();
}

fs::path
NameIn(const std::string & result)
{
  return result.substr(result.find(' ') + 1);
}
} // namespace

CompletionRecord::CompletionRecord(const Flags & flags, const ParameterFiles & parameters)
  : m_File(fs::path(flags.Get("-out")) / "finished.txt")
{
  for (const char * flag : { "-f", "-m", "-fMask", "-mMask", "-fp", "-mp", "-t0" })
  {
    for (const std::string & file : flags.GetAll(flag))
    {
      m_Inputs += flag + (' ' + Quote(fs::weakly_canonical(fs::absolute(file)))) + '\n';
      m_Inputs += DescribeFiles(FindFilesOf(flag, file));
    }
  }
  // By their content, because scripts write these afresh for each run.
  for (const OclParameterMap & map : parameters.Maps)
  {
    m_Inputs += "-p\n" + map.Format();
  }
  m_Inputs += "-report " + Quote(flags.Get("-report")) + '\n' + ResultsTitle + '\n';
}

bool
CompletionRecord::IsCurrent() const
{
  std::ifstream stream(m_File, std::ios::binary);
  std::string   inputs(m_Inputs.size(), '\0');
  if (!stream.read(inputs.data(), static_cast<std::streamsize>(inputs.size())) || inputs != m_Inputs)
  {
    return false;
  }
  for (std::string line; std::getline(stream, line);)
  {
    if (line != DescribeResult(m_File.parent_path(), NameIn(line)))
    {
      return false;
    }
  }
  return true;
}

PathList
CompletionRecord::Remove() const
{
  PathList      names;
  std::ifstream stream(m_File, std::ios::binary);
  bool          isResult = false;
  for (std::string line; std::getline(stream, line); isResult = isResult || line == ResultsTitle)
  {
    if (isResult)
    {
      names.push_back(NameIn(line));
    }
  }
  // A folder that cannot be written gets its error from the results.
  std::error_code ignored;
  fs::remove(m_File, ignored);
  return names;
}

void
CompletionRecord::Write(const PathList & results) const
{
  std::string text = m_Inputs;
  for (const fs::path & name : results)
  {
    text += DescribeResult(m_File.parent_path(), name) + '\n';
  }
  OutputFolder folder(m_File.parent_path());
  folder.AddText(m_File.filename(), text);
  folder.Commit({});
}
} // namespace itk::ocl::apps
