// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_StoredTransforms_h
#define src_elastix_StoredTransforms_h

#include "itkOclTransformFile.h"

#include <optional>
#include <string_view>

// ITK's three formats of transform files. Its own readers make up parameters that are missing or malformed, and
// allocate whatever a header claims.
namespace itk::ocl::elx
{
/** What a file holds of one transform. */
struct StoredTransform
{
  std::size_t                        Line{}; ///< 0 in a binary file.
  std::string                        TypeName;
  std::optional<std::vector<double>> Parameters;
  std::optional<std::vector<double>> FixedParameters;
};

using StoredTransforms = std::vector<StoredTransform>;

bool
StartsAsItkText(const std::filesystem::path & file);

/** Parses the result of DecodeText as a .tfm file. */
StoredTransforms
ParseItkText(std::string_view text, const std::filesystem::path & file);

/** Parses the bytes of a MATLAB 4 file. */
StoredTransforms
ParseItkMatlab(std::string_view bytes, const std::filesystem::path & file);

StoredTransforms
ReadItkHdf5(const std::filesystem::path & file);

/** Checks the numbers, and builds the one transform, or the composite, that they describe. */
OclAnyTransform::Pointer
AssembleTransforms(StoredTransforms stored, const std::filesystem::path & file);

/** OclFindUnstorablePart() for the format of that file. */
OclImagingElastix_EXPORT std::string
                         FindUnstorablePart(const OclAnyTransform & transform, const std::filesystem::path & file);

/** For a binary file. */
OclFileError
DamagedTransformError(const std::filesystem::path & file, const std::string & cause);
} // namespace itk::ocl::elx

#endif
