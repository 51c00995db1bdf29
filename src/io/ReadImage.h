// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ReadImage_h
#define src_io_ReadImage_h

#include "elastix/files/FieldKind.h"
#include "io/Box.h"

#include <filesystem>
#include <tuple>

namespace itk::ocl::io
{
/** Reads a file of any format that ITK knows, or a folder that holds one DICOM series, in its own pixel type.
 *
 * Prints nothing. Throws one line that names the file and the cause when it is missing, truncated or unsupported.
 */
AnyImage
ReadImage(const std::filesystem::path & path);

/** Throws if the file is one slice of a DICOM series, of which ReadImage only warns. */
void
RequireWholeSeries(const std::filesystem::path & file);

struct ImageHeader
{
  AnyGrid     Axes;
  PixelFormat Format;
  bool        Streams{};               ///< Whether ReadImagePart works on the file.
  bool        StreamsIfDecompressed{}; ///< Whether DecompressImage does.

  auto
  Tie()
  {
    return std::tie(Axes, Format, Streams, StreamsIfDecompressed);
  }
};

/** Throws as ReadImage does, but does not look at the pixels. Not for a folder. */
ImageHeader
ReadImageHeader(const std::filesystem::path & file);

/** Reads all that ReadImage does, and keeps only the grid. */
AnyGrid
VerifyImage(const std::filesystem::path & path);

struct FieldImage
{
  AnyImage       Vectors;
  elx::FieldKind Kind{};

  auto
  Tie()
  {
    return std::tie(Vectors, Kind);
  }
};

/** elx::ReadField() with the checks of ReadImage. */
FieldImage
ReadFieldImage(const std::filesystem::path & file);

/** Throws as ReadImage does, if the file ends before the box does. */
AnyImage
ReadImagePart(const std::filesystem::path & file, const Box & box);

/** Writes a copy that streams into the folder, and returns its name. Throws as ReadImage does. */
std::filesystem::path
DecompressImage(const std::filesystem::path & file, const std::filesystem::path & folder);

std::size_t
ChecksumOf(const AnyImage & image);

/** That of ReadImagePart(), without the cost of passing the pixels. */
std::size_t
ReadChecksum(const std::filesystem::path & file, const Box & box);
} // namespace itk::ocl::io

#endif
