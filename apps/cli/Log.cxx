// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "cli/Log.h"

#include "io/Messages.h"

#include <iostream>
#include <utility>

namespace itk::ocl::apps
{
using namespace io;

Log::Log(const std::string & level)
  : m_Level(level.empty() ? "info" : level)
{}

Log::Log(const std::string & level, std::function<void(const std::string &)> passOnWarning)
  : Log(level)
{
  m_PassOnWarning = std::move(passOnWarning);
}

void
Log::Inform(const std::string & message)
{
  if (m_Level == "info")
  {
    Print(std::cout, message + '\n');
  }
}

void
Log::Keep(const std::string & lines)
{
  Append(m_Level == "info" ? lines : "");
}

void
Log::Warn(const std::string & message)
{
  if (m_Level == "info" || m_Level == "warning")
  {
    Print(std::cerr, "warning: " + message + '\n');
    if (m_PassOnWarning)
    {
      m_PassOnWarning(message);
    }
  }
}

void
Log::Fail(const std::string & message)
{
  Print(std::cerr, ErrorLine(message));
}

void
Log::Print(std::ostream & stream, const std::string & lines)
{
  if (!m_PassOnWarning)
  {
    stream << lines << std::flush;
  }
  Append(lines);
}

void
Log::Append(const std::string & lines)
{
  m_Text += lines;
  if (m_File.is_open())
  {
    m_File << std::exchange(m_Text, "") << std::flush;
  }
}

void
Log::StartFile(const std::filesystem::path & file)
{
  if (m_Level != "off")
  {
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    m_File.open(file);
    Append("");
  }
}

void
Log::Save(const std::filesystem::path & file)
{
  std::error_code ignored;
  if (!m_File.is_open() && std::filesystem::is_directory(file.parent_path(), ignored))
  {
    StartFile(file);
  }
  if (!m_File)
  {
    Warn("cannot write " + Quote(file));
  }
}
} // namespace itk::ocl::apps
