// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_HostPixels_h
#define OclImaging_registration_HostPixels_h

#include "registration/Inputs.h"

/** \file
 * The little that the host reads from the images. */

namespace itk::ocl::reg
{
double
ValueAt(const InputImage & image, std::int64_t pixel);

Coordinates
IndexOfPixel(const Extent & size, std::int64_t pixel);

/** Replaces an image by a copy if it has pixels that are not finite outside its masks. Those become its least value. */
OclImaging_EXPORT void
BlankOutsideMasks(std::vector<InputImage> & images, const std::vector<InputImage> & masks);

/** The middle of the box round the mask or, with none, of the image. */
Coordinates
FindGeometricalCentre(const InputImage & image, const InputImage * mask);

/** From about so many pixels. With a threshold, those that reach it count 1 and the rest 0. Empty if there is no mass.
 */
std::optional<Coordinates>
FindCentreOfGravity(const InputImage & image, const InputImage * mask, int samples, std::optional<double> threshold);
} // namespace itk::ocl::reg

#endif
