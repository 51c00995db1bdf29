// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_WriteImage_h
#define src_io_WriteImage_h

#include "io/Box.h"
#include "io/OutputFolder.h"


namespace itk::ocl::io
{
/** As an extension, it asks for a folder of DICOM slices. */
constexpr const char * DicomSeriesFormat = "dcm/";

/** Throws unless the folder can be written and the file's format holds such an image exactly (JPEG: approximately).
 *
 * Call it before the work, to fail early. WriteImage checks the same. It leaves nothing behind.
 */
void
RequireWritable(const std::filesystem::path & path, const AnyGrid & grid, const PixelFormat & format);

/** For labels and masks. */
void
RequireLosslessFormat(const std::filesystem::path & path);

/** Adds an image to the files that `folder` will commit. The extension of `name` chooses the format.
 *
 * A name that is empty or ends in /, that of an existing folder, or one that ends in .dcm for an image that one such
 * file cannot hold, gets a DICOM series. Warns once when the format loses part of the geometry.
 */
void
WriteImage(const AnyImage &              image,
           OutputFolder &                folder,
           const std::filesystem::path & name,
           bool                          compress = false,
           const ImageSources &          sources = {});

/** The same, after RequireWritable() has passed for such an image and extension. */
void
WriteCheckedImage(const AnyImage &              image,
                  OutputFolder &                folder,
                  const std::filesystem::path & name,
                  bool                          compress,
                  const ImageSources &          sources = {});

/** Writes one image, completely or not at all. Makes its folder if need be, and never replaces one of `inputs`. */
void
WriteImage(const AnyImage &              image,
           const std::filesystem::path & path,
           const PathList &              inputs,
           const ImageSources &          sources = {});

/** Whether WriteImage() takes the name for the folder of a DICOM series, whatever the image. */
bool
NamesFolder(const std::filesystem::path & path);
} // namespace itk::ocl::io

#endif
