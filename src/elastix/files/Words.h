// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_Words_h
#define src_elastix_Words_h

#include "OclImagingElastixExport.h"

#include <optional>
#include <string>
#include <string_view>

// Text and numbers, with no regard to the locale.
namespace itk::ocl::elx
{
constexpr std::string_view Blanks = " \t\n\v\f";

constexpr bool
IsBlank(char letter)
{
  return letter == ' ' || (letter >= '\t' && letter <= '\f');
}

bool
StartsWith(std::string_view text, std::string_view prefix);

OclImagingElastix_EXPORT std::string_view
                         Trim(std::string_view text);

OclImagingElastix_EXPORT std::string
                         ToLower(std::string_view text);

/** Removes the first line from `text` and returns it. */
OclImagingElastix_EXPORT std::string_view
                         TakeLine(std::string_view & text);

/** Removes the first word from `text` and returns it. Empty when there are no more. */
std::string_view
TakeWord(std::string_view & text);

/** In quotation marks, and cut short if it is long. */
std::string
Excerpt(std::string_view text);

/** Nothing unless all of the word is one finite decimal number. */
OclImagingElastix_EXPORT std::optional<double>
                         ParseNumber(std::string_view word);

/** Why ParseNumber refused the word. */
std::string
DescribeBadNumber(std::string_view word);

/** The shortest text that reads back exactly, but whole numbers in full: elastix reads 1e+06 as 1. */
std::string
FormatNumber(double number);
} // namespace itk::ocl::elx

#endif
