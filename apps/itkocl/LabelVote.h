// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_LabelVote_h
#define apps_itkocl_LabelVote_h

#include "io/AnyImage.h"

namespace itk::ocl::apps
{
/** Resamples labels through a displacement field of float, on the host. Each voxel gets the label with the greatest
 * linear weight round its point, which has smoother borders than the nearest one. Outside, it gets 0. */
io::AnyImage
WarpLabelsByVote(const io::AnyImage & labels, const io::AnyImage & field);
} // namespace itk::ocl::apps

#endif
