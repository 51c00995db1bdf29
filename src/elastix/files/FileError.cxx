// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclFileError.h"

namespace itk
{
namespace
{
std::string
Describe(const std::filesystem::path & file, std::size_t line, const std::string & cause)
{
  std::string place = file.empty() ? "" : "'" + file.u8string() + "'";
  if (line != 0)
  {
    place += (place.empty() ? "line " : ", line ") + std::to_string(line);
  }
  // The cause quotes the file, which must not break the line or steer a terminal.
  std::string text = place.empty() ? cause : place + ": " + cause;
  for (char & letter : text)
  {
    letter = static_cast<unsigned char>(letter) < ' ' || letter == '\x7F' ? ' ' : letter;
  }
  return text;
}
} // namespace

OclFileError::OclFileError(const std::filesystem::path & file, std::size_t line, const std::string & cause)
  : ExceptionObject(file.u8string(), static_cast<unsigned int>(line), Describe(file, line, cause), "")
{}

const char *
OclFileError::what() const noexcept
{
  return GetDescription();
}
} // namespace itk
