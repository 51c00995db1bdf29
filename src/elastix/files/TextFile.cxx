// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/TextFile.h"

#include "elastix/files/Words.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace itk::ocl::elx
{
namespace
{
namespace fs = std::filesystem;

void
AppendUtf8(std::string & text, std::uint32_t code)
{
  constexpr std::array<std::uint32_t, 4> leads{ 0x00, 0xC0, 0xE0, 0xF0 };
  const int                              trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text += static_cast<char>(leads[trailing] | code >> 6 * trailing);
  for (int i = trailing - 1; i >= 0; --i)
  {
    text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
  }
}

/** Windows PowerShell writes UTF-16 when it redirects output. `bytes` starts with the byte-order mark. */
std::string
FromUtf16(std::string_view bytes, const fs::path & file)
{
  if (bytes.size() % 2 != 0)
  {
    throw OclFileError(file, 0, "the file is UTF-16 text that stops in the middle of a character");
  }
  const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;
  const auto        unitAt = [&](std::size_t i) -> std::uint32_t {
    return static_cast<unsigned char>(bytes[i + high]) << 8 | static_cast<unsigned char>(bytes[i + 1 - high]);
  };
  std::string text;
  for (std::size_t i = 2; i < bytes.size(); i += 2)
  {
    std::uint32_t code = unitAt(i);
    if ((code & 0xFC00) == 0xD800 && i + 2 < bytes.size() && (unitAt(i + 2) & 0xFC00) == 0xDC00)
    {
      i += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(i) & 0x3FF));
    }
    AppendUtf8(text, code);
  }
  return text;
}

std::string
LastSystemError()
{
  return std::generic_category().message(errno);
}
} // namespace

void
RequireReadable(const fs::path & file)
{
  std::error_code error;
  const auto      status = fs::status(file, error);
  if (error || fs::is_directory(status))
  {
    throw OclFileError(file, 0, "cannot read the file: " + (error ? error.message() : "it is a folder"));
  }
  // Opening a pipe here would use up its only reader.
  if (fs::is_regular_file(status) && !std::ifstream(file))
  {
    throw OclFileError(file, 0, "cannot read the file: " + LastSystemError());
  }
}

std::string
ReadBytes(const fs::path & file, std::uint64_t limit)
{
  const auto requireWithinLimit = [&](std::uint64_t size) {
    if (size > limit)
    {
      throw OclFileError(file, 0, "the file is larger than the limit of " + std::to_string(limit) + " bytes");
    }
  };
  RequireReadable(file);
  std::string bytes;
  if (fs::is_regular_file(file))
  {
    requireWithinLimit(fs::file_size(file));
    bytes.reserve(fs::file_size(file));
  }

  // A pipe has no size to ask for.
  std::ifstream             stream(file, std::ios::binary);
  std::array<char, 1 << 16> block;
  while (stream.read(block.data(), block.size()).gcount() > 0)
  {
    requireWithinLimit(bytes.size() + stream.gcount());
    bytes.append(block.data(), stream.gcount());
  }
  if (!stream.eof())
  {
    throw OclFileError(file, 0, "cannot read the file: " + LastSystemError());
  }
  return bytes;
}

void
WriteBytes(const fs::path & file, std::string_view bytes)
{
  std::ofstream stream(file, std::ios::binary);
  stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  stream.close();
  if (!stream)
  {
    throw OclFileError(file, 0, "cannot write the file: " + LastSystemError());
  }
}

std::string
DecodeText(std::string bytes, const fs::path & file)
{
  if (StartsWith(bytes, "\xFF\xFE") || StartsWith(bytes, "\xFE\xFF"))
  {
    bytes = FromUtf16(bytes, file);
  }
  std::size_t length = 0;
  std::size_t line = 1;
  for (std::size_t i = StartsWith(bytes, "\xEF\xBB\xBF") ? 3 : 0; i < bytes.size(); ++i)
  {
    if (bytes[i] == '\r' && bytes[i + 1] == '\n')
    {
      continue;
    }
    const char letter = bytes[i] == '\r' ? '\n' : bytes[i];
    if (static_cast<unsigned char>(letter) < ' ' && !IsBlank(letter))
    {
      throw OclFileError(file, line, "this is not text: it holds the control character " + std::to_string(letter));
    }
    line += letter == '\n';
    bytes[length++] = letter;
  }
  bytes.resize(length);
  return bytes;
}

std::string
ExtensionOf(const fs::path & file)
{
  return ToLower(file.extension().u8string());
}
} // namespace itk::ocl::elx
