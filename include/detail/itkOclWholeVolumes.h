// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclWholeVolumes_h
#define itkOclWholeVolumes_h

#include "itkOclPass.h"

/** \file
 * For iterative methods, which keep whole images on the device and compute in float. They take double pixels on any
 * device: where it has no double precision, the host converts. */

namespace itk::ocl
{
/** Undefined content. It waits for the filters on other threads, so that what they borrow cannot make it fail. */
OclImaging_EXPORT Volume
AllocateWhole(Job & job, const Layout & layout);

OclImaging_EXPORT Volume
AllocateZeros(Job & job, const Layout & layout);

/** The source's buffered pixels, for kernels to read. */
OclImaging_EXPORT Volume
ReadAsFloat(Job & job, const Source & source);

/** The same in a buffer that kernels may change. */
OclImaging_EXPORT Volume
CopyAsFloat(Job & job, const Source & source);

/** The sink is of float or double. One that stays on the device may take over the volume. */
OclImaging_EXPORT void
WriteFromFloat(Job & job, const Volume & volume, const Sink & sink);

/** Runs passes that have one input, each in one piece. */
OclImaging_EXPORT Volume
RunWhole(Job & job, Volume input, const Passes & passes);
} // namespace itk::ocl

#endif
