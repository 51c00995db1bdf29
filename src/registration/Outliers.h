// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Outliers_h
#define OclImaging_registration_Outliers_h

#include "registration/LevelImage.h"
#include "registration/OptionError.h"

/** \file
 * Hot and cold pixels: a few values far beyond all others. They would squeeze the rest of the image into one bin of a
 * histogram, and outweigh it in a sum of squares. */

namespace itk::ocl::reg
{
/** Looks for outliers in the mask, which may be null, and returns a warning if there are any. The cache then reads them
 * as their neighbours, unless they are too many to be faults. `range` is that of all the image's pixels.
 *
 * Most images cost one histogram. */
std::optional<OptionError>
HandleOutliers(ImageCache &              cache,
               const RegistrationImage & image,
               const RegistrationImage * mask,
               const ValueRange &        range,
               const std::string &       name);
} // namespace itk::ocl::reg

#endif
