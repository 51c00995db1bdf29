// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/TextFile.h"

#include "elastix/files/Words.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace itk::ocl::elx
{
namespace
{
namespace fs = std::filesystem;

/** Windows PowerShell writes UTF-16 when it redirects output. `bytes` starts with the byte-order mark. */
std::string
FromUtf16(std::string_view bytes, const fs::path & file)
{
  if (bytes.size() % 2 != 0)
  {
    throw OclFileError(file, 0, "the file is UTF-16 text that stops in the middle of a character");
  }
  std::u16string units(bytes.size() / 2, 0);
  std::memcpy(units.data(), bytes.data(), bytes.size());
  if (units.front() != u'\uFEFF')
  {
    std::transform(units.begin(), units.end(), units.begin(), [](char16_t unit) { return unit << 8 | unit >> 8; });
  }
  try
  {
    return utf8::utf16to8(units);
  }
  catch (const utf8::exception &)
  {
    throw OclFileError(file, 0, "the file is UTF-16 text that holds half of a character");
  }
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

std::string
ReadStart(const fs::path & file)
{
  if (std::error_code unknown; !fs::is_regular_file(file, unknown))
  {
    return "";
  }
  std::string   start(1 << 16, '\0');
  std::ifstream stream(file, std::ios::binary);
  start.resize(stream.read(start.data(), static_cast<std::streamsize>(start.size())).gcount());
  return start;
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
NormalizeText(std::string bytes, const fs::path & file)
{
  if (StartsWith(bytes, "\xFF\xFE") || StartsWith(bytes, "\xFE\xFF"))
  {
    bytes = FromUtf16(bytes, file);
  }
  bytes.erase(0, utf8::starts_with_bom(bytes) ? sizeof(utf8::bom) : 0);
  std::size_t length = std::min(bytes.find('\r'), bytes.size());
  for (std::size_t i = length; i < bytes.size(); ++i)
  {
    if (bytes[i] != '\r' || bytes[i + 1] != '\n')
    {
      bytes[length++] = bytes[i] == '\r' ? '\n' : bytes[i];
    }
  }
  bytes.resize(length);
  return bytes;
}

std::string
DecodeText(std::string bytes, const fs::path & file)
{
  std::string text = NormalizeText(std::move(bytes), file);
  const auto  control = std::find_if(
    text.begin(), text.end(), [](char letter) { return static_cast<unsigned char>(letter) < ' ' && !IsBlank(letter); });
  if (control != text.end())
  {
    throw OclFileError(file,
                       1 + std::count(text.begin(), control, '\n'),
                       "this is not text: it holds the control character " + std::to_string(*control));
  }
  return text;
}

std::string
ExtensionOf(const fs::path & file)
{
  return ToLower(file.extension().u8string());
}
} // namespace itk::ocl::elx
