// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_SameGrid_h
#define src_io_SameGrid_h

#include "io/AnyImage.h"

#include <filesystem>

namespace itk::ocl::io
{
/** Throws unless the voxels of the two files coincide. An axis of one voxel that only one of them has does not count.
 */
void
RequireSameGrid(const std::filesystem::path & file,
                const AnyGrid &               grid,
                const std::filesystem::path & reference,
                const AnyGrid &               referenceGrid);
} // namespace itk::ocl::io

#endif
