// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_NamedFiles_h
#define src_elastix_NamedFiles_h

#include "itkOclParameterMap.h"

namespace itk::ocl::elx
{
/** The file that the value of `key` names. Throws if there is none, and warns if only its last component matches. */
std::filesystem::path
FindNamedFile(const OclParameterMap & map, std::string_view key, std::vector<std::string> & warnings);

/** The maps of a file and of its initial transforms, the first stage first. */
std::vector<OclParameterMap>
ReadLinkedMaps(const std::filesystem::path & lastFile, std::vector<std::string> & warnings);

/** Names the map's initial transform in the spellings of old and new elastix. An empty path means none. */
void
LinkMap(OclParameterMap & map, const std::filesystem::path & initial);
} // namespace itk::ocl::elx

#endif
