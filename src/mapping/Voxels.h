// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_Voxels_h
#define OclImaging_mapping_Voxels_h

#include "blocks/Launching.h"
#include "detail/itkOclGeometry.h"

/** \file
 * The host's side of Voxels.cl, and the arithmetic of affine maps in 2D and 3D. */

namespace itk::ocl
{
/** The source follows Voxels.cl. `input` is the largest image that the kernel indexes, and gives the type INPUT. */
Kernel
MakeVoxelKernel(Job &                               job,
                const Layout &                      input,
                std::initializer_list<const char *> sources,
                const std::string &                 name,
                const Defines &                     defines = {});

cl_float4
ToFloat4(const Coordinates & values);

cl_float16
ToFloat16(const Affine & map);

/** Takes the indices of one grid through a physical map to those of another. */
Affine
MapIndices(const Grid & from, const Affine & map, const Grid & to);

/** Whether equal indices lie at equal points. The regions may differ. */
bool
HaveOneGrid(const Grid & one, const Grid & other, unsigned int dimension);

double
DeterminantOf(const Affine & map, unsigned int dimension);

OclImaging_EXPORT Affine
InverseOf(const Affine & map, unsigned int dimension);

/** 0 stays 0, as along an axis that does not exist. */
Coordinates
ReciprocalsOf(Coordinates values);

/** x -> factor x + offset. */
Affine
ScaleAndShift(double factor, const Coordinates & offset = {});

/** x -> one(x) - other(x). */
Affine
DifferenceOf(const Affine & one, const Affine & other);
} // namespace itk::ocl

#endif
