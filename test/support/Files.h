// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Files_h
#define Files_h

#include "itkImage.h"

#include <string>

/** \file
 * Small real images, cut from the middle of the ch2 brain. Their pixels are 1 mm wide. */

namespace test
{
/** An axial slice within a border of 20 zeros. `shift` moves it within that border. */
itk::Image<float, 2>::Pointer
ReadBrainSlice(const itk::Offset<2> & shift = {});

/** The same slice, with its axes turned by `angle` radians. */
void
WriteTurnedBrainSlice(const std::string & file, const itk::Offset<2> & shift, double angle);

/** A volume of a few axial slices, whose origin is (originX, 0, 0). */
void
WriteBrainSlab(const std::string & file, int slices, double originX);
} // namespace test

#endif
