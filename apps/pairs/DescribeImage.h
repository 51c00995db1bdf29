// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_DescribeImage_h
#define OclImaging_apps_pairs_DescribeImage_h

#include "io/AnyImage.h"

#include "detail/itkOclRegistrationImage.h"

namespace itk::ocl::apps
{
/** The grid is 2D or 3D. */
Grid
DescribeGrid(const io::AnyGrid & grid);

/** The reverse of that, for a grid whose first index is 0. */
io::AnyGrid
ToAnyGrid(const Grid & grid, unsigned int dimension);

/** Without its flat axes beyond the dimension. The result refers to the image's pixels. */
RegistrationImage
DescribeImage(const io::AnyImage & image, unsigned int dimension);
} // namespace itk::ocl::apps

#endif
