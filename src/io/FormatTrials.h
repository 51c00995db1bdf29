// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_FormatTrials_h
#define src_io_FormatTrials_h

#include "io/AnyImage.h"

#include <filesystem>
#include <functional>

// What a format holds is found out by writing a small image and reading it back. A trial leaves nothing behind.

namespace itk::ocl::io
{
/** Runs a trial, in which any error but the storage's or the memory's means no. */
bool
FormatPasses(const std::function<bool()> & trial);

AnyGrid
ShrinkForTrial(AnyGrid grid, const PixelFormat & format);

/** Its values use the whole width of the type. */
AnyImage
MakeSample(const AnyGrid & grid, const PixelFormat & format);

bool
IsLossy(const std::filesystem::path & path);

/** Tries an image of that very size. */
bool
FormatHolds(const std::filesystem::path & path, const AnyGrid & grid, const PixelFormat & format);

/** Several formats keep a size in 16 bits, or the length of the pixels in 32. */
void
RequireSizeWithinFormat(const std::filesystem::path & path, const AnyGrid & grid, const PixelFormat & format);
} // namespace itk::ocl::io

#endif
