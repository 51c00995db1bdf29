// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "command/Log.h"

#include "common/Messages.h"

#include <fstream>
#include <iostream>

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
    m_Text += message + '\n';
  }
}

void
Log::Keep(const std::string & lines)
{
  m_Text += m_Level == "info" ? lines : "";
}

void
Log::Warn(const std::string & message)
{
  if (m_Level == "info" || m_Level == "warning")
  {
    const std::string line = "warning: " + message + '\n';
    std::cerr << line;
    m_Text += line;
  }
}

void
Log::Fail(const std::string & message)
{
  std::cerr << ErrorLine(message);
  m_Text += ErrorLine(message);
}

void
Log::Save(const std::filesystem::path & file)
{
  std::error_code ignored;
  if (m_Level != "off" && std::filesystem::is_directory(file.parent_path(), ignored) &&
      !(std::ofstream(file) << m_Text << std::flush))
  {
    Warn("cannot write " + Quote(file));
  }
}
} // namespace itk::ocl::apps
