// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_Kappa_h
#define OclImaging_registration_metrics_Kappa_h

#include "registration/Metric.h"

namespace itk::ocl::reg
{
struct KappaOptions
{
  /** Without it, every positive value is foreground. */
  std::optional<double> foreground{ 1 };
  /** Whether the value is 1 less the overlap, and so falls as the images align. */
  bool isComplement{ true };
};

/** Dice's overlap of the foregrounds of two binary images. */
OclImaging_EXPORT Metric
Kappa(const KappaOptions & options);
} // namespace itk::ocl::reg

#endif
