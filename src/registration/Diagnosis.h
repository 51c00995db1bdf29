// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Diagnosis_h
#define OclImaging_registration_Diagnosis_h

#include "registration/Cost.h"
#include "registration/Intensities.h"
#include "registration/OptionError.h"

/** \file
 * Why a level fails, or does nothing. Each function measures which of the possible causes it is, and names only that
 * one. None of this work is done while all is well. */

namespace itk::ocl::reg
{
/** Fails if the image with this range has pixels that are NaN or infinite as floats. */
void
RequireFinitePixels(const Job & job, const Intensities::Range & range, const std::string & name, bool hasMask);

/** The plan's mask, once eroded, reaches no pixel of a fixed image. */
[[noreturn]] void
FailForEmptyMask(const Launcher & launcher, ImageCache & cache, const LevelImagePlan & plan);

/** None of the term's samples lies in its fixed mask, or else none of the level's pixels. */
[[noreturn]] void
FailForSmallFixedMask(const Term & term, bool triedEveryPixel);

/** The row has an invalid term, or else the parameters are not finite. This resets them. */
[[noreturn]] void
FailForLostSamples(const StageOptions & options, ImageCache & cache, Cost & cost, const LogRow & row);

/** A warning for each image that is constant at this level or, if there is none, for a gradient that was always 0. */
std::vector<OptionError>
ExplainIdleTerms(ImageCache & cache, const Cost & cost, const LogRow & last, bool wasGradientZero);
} // namespace itk::ocl::reg

#endif
