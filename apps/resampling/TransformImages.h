// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_resampling_TransformImages_h
#define apps_resampling_TransformImages_h

#include "common/AnyImage.h"

#include "itkOclTransformFile.h"

namespace itk::ocl::apps
{
enum class TransformQuantity : std::uint8_t
{
  Displacement,
  JacobianDeterminant,
  JacobianMatrix ///< Row by row, one row for each output coordinate.
};

PixelFormat
FormatOf(TransformQuantity quantity, unsigned int dimension);

/** The quantity at each point of `points`, in an image that gets the geometry of `grid`. */
AnyImage
SampleTransform(const OclAnyTransform & transform, TransformQuantity quantity, const Grid & points, const Grid & grid);
} // namespace itk::ocl::apps

#endif
