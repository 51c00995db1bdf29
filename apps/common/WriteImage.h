// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_WriteImage_h
#define apps_common_WriteImage_h

#include "common/AnyImage.h"
#include "common/OutputFolder.h"

namespace itk::ocl::apps
{
/** Throws unless the folder can be written and the file's format holds such an image exactly (JPEG: approximately).
 *
 * Call it before the work, to fail early. WriteImage checks the same. It leaves nothing behind.
 */
void
RequireWritable(const std::filesystem::path & path, const Grid & grid, const PixelFormat & format);

/** Adds an image to the files that `folder` will commit. The extension of `name` chooses the format.
 *
 * Warns once, on stderr, when the format loses part of the geometry.
 */
void
WriteImage(const AnyImage & image, OutputFolder & folder, const std::filesystem::path & name, bool compress = false);

/** Writes one image, completely or not at all. Makes its folder if need be, and never replaces one of `inputs`. */
void
WriteImage(const AnyImage & image, const std::filesystem::path & path, const PathList & inputs);
} // namespace itk::ocl::apps

#endif
