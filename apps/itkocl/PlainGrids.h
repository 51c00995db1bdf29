// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_PlainGrids_h
#define apps_itkocl_PlainGrids_h

#include "io/AnyImage.h"

#include <filesystem>

// Grids for work in which the place and the orientation of an image play no part.

namespace itk::ocl::apps
{
/** The axes that have several voxels, but at least two, with their spacings. Throws for a series. */
io::AnyGrid
SpatialGridOf(const io::AnyGrid & grid, const std::filesystem::path & file);

/** Three axes, of which the last holds all the slices of all the frames. */
io::AnyGrid
StackedGridOf(const io::AnyGrid & grid);

/** The product of the spacings, without that of time. */
double
VoxelVolumeOf(const io::AnyGrid & grid);
} // namespace itk::ocl::apps

#endif
