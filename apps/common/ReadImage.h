// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_ReadImage_h
#define apps_common_ReadImage_h

#include "common/Box.h"

#include <filesystem>

namespace itk::ocl::apps
{
/** Reads a file of any format that ITK knows, or a folder that holds one DICOM series, in its own pixel type.
 *
 * Prints nothing. Throws one line that names the file and the cause when it is missing, truncated or unsupported.
 */
AnyImage
ReadImage(const std::filesystem::path & path);

struct ImageHeader
{
  Grid        Axes;
  PixelFormat Format;
  bool        Streams{}; ///< Whether ReadImagePart works on the file.
};

/** Throws as ReadImage does, but does not look at the pixels. Not for a folder. */
ImageHeader
ReadImageHeader(const std::filesystem::path & file);

/** Throws as ReadImage does, if the file ends before the box does. */
AnyImage
ReadImagePart(const std::filesystem::path & file, const Box & box);
} // namespace itk::ocl::apps

#endif
