// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_Messages_h
#define src_io_Messages_h

#include <cstdint>
#include <exception>
#include <filesystem>
#include <string>
#include <vector>

namespace itk::ocl::io
{
/** The cause of an error on one line, without ITK's source file, class name and address. */
std::string
DescribeError(const std::exception & error);

/** "error: <message>", and a line end. */
std::string
ErrorLine(const std::string & message);

/** Control characters become \xNN, so that a name cannot break the line or steer the terminal. */
std::string
Quote(const std::filesystem::path & path);

std::string
Join(const std::vector<std::string> & words, const std::string & separator);

/** "512 KiB", "1.5 GiB". */
std::string
FormatBytes(std::uint64_t bytes);
} // namespace itk::ocl::io

#endif
