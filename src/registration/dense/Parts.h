// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Parts_h
#define OclImaging_registration_dense_Parts_h

#include "detail/itkOclStoredVolume.h"
#include "mapping/Bounds.h"

namespace itk::ocl::dense
{
/** The grid whose index 0 is the part's first voxel. */
Grid
CropGrid(const Grid & grid, const Region & part);

/** The part, in indices that start at the first voxel of the whole. */
Region
RelativeTo(const Region & whole, Region part);

/** For a field on the host: bounds on each voxel's mapped index, plus its vector under the other map's matrix. */
CachedBounds
BoundVectors(const StoredVolume & vectors, const Affine & ofIndex, const Affine & ofVector);

/** From the host to the start of the volume's buffer, which no queued kernel may use. Returns what it has filled. */
Volume
UploadPart(Job & job, const StoredVolume & whole, const Region & part, const Volume & into);
} // namespace itk::ocl::dense

#endif
