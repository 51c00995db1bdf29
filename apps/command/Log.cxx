// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "command/Log.h"

#include "common/Messages.h"

#include <iostream>
#include <utility>

namespace itk::ocl::apps
{
Log::Log(const std::string & level)
  : m_Level(level.empty() ? "info" : level)
{}

void
Log::Inform(const std::string & message)
{
  if (m_Level == "info")
  {
    std::cout << message << std::endl;
    Append(message + '\n');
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
    const std::string line = "warning: " + message + '\n';
    std::cerr << line;
    Append(line);
  }
}

void
Log::Fail(const std::string & message)
{
  std::cerr << ErrorLine(message);
  Append(ErrorLine(message));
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
