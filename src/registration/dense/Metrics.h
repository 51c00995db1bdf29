// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Metrics_h
#define OclImaging_registration_dense_Metrics_h

#include "registration/dense/Metric.h"

/** \file
 * The dense metrics. Each scales its forces so that the same least force suits all. */

namespace itk::ocl::dense
{
std::unique_ptr<Metric>
MakeLocalCorrelation(const ImagePair & images, const Region & largest);

std::unique_ptr<Metric>
MakeMeanSquares(const ImagePair & images, const Region & largest);

std::unique_ptr<Metric>
MakeMutualInformation(const ImagePair & images, const Region & largest);

std::unique_ptr<Metric>
MakeMind(const ImagePair & images, const Region & largest);
} // namespace itk::ocl::dense

#endif
