// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_VtkPoints_h
#define src_elastix_VtkPoints_h

#include "itkOclFileError.h"

#include <array>
#include <functional>
#include <string_view>

namespace itk::ocl::elx
{
using VtkPoint = std::array<double, 3>;

enum class MeshSpace : std::uint8_t
{
  Unknown, ///< It is taken as LPS.
  Lps,
  Ras
};

/** Its bytes. Text in UTF-16, or with the line ends of old Macs, comes as VTK would have written it. */
OclImagingElastix_EXPORT std::string
                         ReadVtkFile(const std::filesystem::path & file);

/** The space that the file names, as Slicer's do, or else the given one. Throws if they differ. */
OclImagingElastix_EXPORT MeshSpace
FindMeshSpace(std::string_view bytes, MeshSpace given, const std::filesystem::path & file);

/** The bytes of a legacy VTK file, ASCII or binary, with each of its points moved and everything else as it was. `move`
 * works in LPS. A mesh in RAS stays in RAS, and its title says so. */
OclImagingElastix_EXPORT std::string
                         MoveVtkPoints(std::string_view                        bytes,
                                       const std::function<void(VtkPoint &)> & move,
                                       const std::filesystem::path &           file,
                                       MeshSpace                               given = MeshSpace::Unknown);
} // namespace itk::ocl::elx

#endif
