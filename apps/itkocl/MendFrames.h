// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_MendFrames_h
#define apps_itkocl_MendFrames_h

#include "detail/itkOclGeometry.h"

// Pixels that stand still while the subject moves would hold a frame in place. These take one frame, x first.
namespace itk::ocl::apps
{
/** Continues the finite values along the axes, so that the border of the rest is no edge. Returns whether there were
 * any others. */
bool
FillNonFinite(float * pixels, const Extent & size);

/** Gives each single pixel far beyond all others the mean of its neighbours in its slice. The pixels must be finite. */
void
ReplaceHotPixels(float * pixels, const Extent & size);
} // namespace itk::ocl::apps

#endif
