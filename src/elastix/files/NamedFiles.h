// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_NamedFiles_h
#define src_elastix_NamedFiles_h

#include "itkOclParameterMap.h"

namespace itk::ocl::elx
{
/** How the names of a result folder's stages start, and those of its copy of the transform that they start from. */
constexpr const char * StageStem = "TransformParameters";
constexpr const char * InitialStem = "InitialTransform";

/** N, for a name that starts with "TransformParameters.N". */
std::optional<unsigned int>
FindStageNumber(const std::filesystem::path & file);

/** Whether the map is in a file TransformParameters.N, and names stage N-1 of any folder as its initial transform. */
OclImagingElastix_EXPORT bool
NamesStageBefore(const OclParameterMap & map);

/** Whether an image's format keeps its header and its pixels in two files. */
bool
MayHaveDataFile(const std::filesystem::path & image);

/** The file that the value of `key` names. A folder that was copied or moved uses its own files, whatever place its
 * maps name. Throws if there is none, and warns where elastix would read something else. */
OclImagingElastix_EXPORT std::filesystem::path
FindNamedFile(const OclParameterMap & map, std::string_view key, std::vector<std::string> & warnings);

/** The maps of a file and of its initial transforms, the first stage first. */
OclImagingElastix_EXPORT std::vector<OclParameterMap>
                         ReadLinkedMaps(const std::filesystem::path & lastFile, std::vector<std::string> & warnings);

/** What a map in `folder` calls a file beside it: just `name`, so that the folder can be moved, unless
 * ITK_OCL_ABSOLUTE_PATHS asks for the whole path. An empty name stays empty. */
OclImagingElastix_EXPORT std::filesystem::path
                         NameFileBeside(const std::filesystem::path & folder, const std::filesystem::path & name);

/** Names the map's initial transform in the spellings of old and new elastix. An empty path means none. */
OclImagingElastix_EXPORT void
LinkMap(OclParameterMap & map, const std::filesystem::path & initial);
} // namespace itk::ocl::elx

#endif
