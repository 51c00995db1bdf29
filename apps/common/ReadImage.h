// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_ReadImage_h
#define apps_common_ReadImage_h

#include "common/AnyImage.h"

#include <filesystem>

namespace itk::ocl::apps
{
/** Reads a file of any format that ITK knows, or a folder that holds one DICOM series, in its own pixel type.
 *
 * Prints nothing. Throws one line that names the file and the cause when it is missing, truncated or unsupported.
 */
AnyImage
ReadImage(const std::filesystem::path & path);
} // namespace itk::ocl::apps

#endif
