// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Centres_h
#define OclImaging_registration_Centres_h

#include "registration/ImageCache.h"

#include <optional>

namespace itk::ocl::reg
{
/** The middle of the box round the mask or, with none, of the image. */
Coordinates
FindGeometricalCentre(ImageCache & cache, const RegistrationImage & image, const RegistrationImage * mask);

/** Of every pixel in the mask. With a threshold, those that reach it count 1 and the rest 0. Empty with no mass. */
std::optional<Coordinates>
FindCentreOfGravity(ImageCache &              cache,
                    const RegistrationImage & image,
                    const RegistrationImage * mask,
                    std::optional<double>     threshold);
} // namespace itk::ocl::reg

#endif
