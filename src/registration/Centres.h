// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Centres_h
#define OclImaging_registration_Centres_h

#include "registration/ImageCache.h"
#include "registration/Inputs.h"

#include <optional>

namespace itk::ocl::reg
{
/** The middle of the box round the mask or, with none, of the image. */
Coordinates
FindGeometricalCentre(ImageCache & cache, const RegistrationImage & image, const RegistrationImage * mask);

struct MaskedImage
{
  const RegistrationImage * image{};
  const RegistrationImage * mask{};
};

/** The middle of the box along the physical axes round the first image or its mask. For each other, the point that lies
 * as far below the middle of its box's top. As in elastix, a box reaches from the first pixel to one past the last. */
std::vector<Coordinates>
FindCentresBelowTops(ImageCache & cache, const std::vector<MaskedImage> & images);

/** The centre of gravity of every pixel in each mask. With a threshold, those that reach it weigh 1 and the rest 0.
 *
 * Negative pixels have no mass, so if they matter in any of the images, a pixel of each weighs as much as it stands out
 * from that image's mean. Throws for an image with no mass. */
std::vector<Coordinates>
FindCentresOfGravity(ImageCache &                     cache,
                     const Inputs &                   inputs,
                     const std::vector<MaskedImage> & images,
                     std::optional<double>            threshold);
} // namespace itk::ocl::reg

#endif
