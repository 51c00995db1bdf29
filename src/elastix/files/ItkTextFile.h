// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_ItkTextFile_h
#define src_elastix_ItkTextFile_h

#include "itkOclTransformFile.h"

#include <string_view>

namespace itk::ocl::elx
{
/** Parses the result of DecodeText as a .tfm file. ITK's own reader makes up parameters that are missing or malformed.
 */
OclAnyTransform::Pointer
ParseItkText(std::string_view text, const std::filesystem::path & file);
} // namespace itk::ocl::elx

#endif
