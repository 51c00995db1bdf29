// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_WriteFile_h
#define src_io_WriteFile_h

#include "io/Box.h"
#include "io/OutputFolder.h"

#include "itkImageIOBase.h"

#include <functional>

// The steps of writing one file. ITK's writers drop axes, change types and ignore a full disk without a word, so what
// they write is read back.

namespace itk::ocl::io
{
constexpr const char * OtherFormat = "use a format such as .mha or .nrrd";

/** Calls write(temporary file), and gives the final name in any error: a std::system_error if the disk is at fault. */
void
WriteInFolder(const OutputFolder &                                       folder,
              const std::filesystem::path &                              name,
              const std::function<void(const std::filesystem::path &)> & write);

/** Throws if no format can be written under that name. */
ImageIOBase::Pointer
CreateWriter(const std::filesystem::path & path);

/** `image` holds the pixels of the box. For any box but the whole, the writer must stream. */
void
WritePartOfFile(const AnyImage & image, const AnyGrid & grid, const Box & box, const std::filesystem::path & file);

void
WriteWholeFile(const AnyImage & image, const std::filesystem::path & file, bool compress = false);

/** Whether ConvertRawFile() writes that format. */
bool
ConvertsRawFiles(const std::filesystem::path & path);

/** Writes an image whose pixels are the bytes of `raw`, and holds few of them at a time. */
void
ConvertRawFile(const std::filesystem::path & raw,
               const AnyGrid &               grid,
               const PixelFormat &           format,
               const std::filesystem::path & file,
               bool                          compress);

/** Calls read(), which reads a file that has just been written. The reader's warnings are for users' files. */
void
ReadBackQuietly(const std::filesystem::path & file, const std::function<void()> & read);

/** Throws unless the file or the DICOM series is complete. */
AnyGrid
ReadBackGrid(const std::filesystem::path & path);

void
RequireAllPixels(const AnyGrid & written, const AnyGrid & stored);

/** Only once in a process. */
void
WarnOfLostGeometry(const AnyGrid & written, const AnyGrid & stored, const std::filesystem::path & path);
} // namespace itk::ocl::io

#endif
