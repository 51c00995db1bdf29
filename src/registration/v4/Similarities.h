// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_v4_Similarities_h
#define OclImaging_registration_v4_Similarities_h

#include "registration/v4/Similarity.h"

/** \file
 * The kinds of similarity. The samples are those that the metric was given. */

namespace itk::ocl::v4
{
std::unique_ptr<Similarity>
MakeMeanSquares(Job & job, const MetricSettings & settings, Samples samples);

std::unique_ptr<Similarity>
MakeCorrelation(Job & job, const MetricSettings & settings, Samples samples);

std::unique_ptr<Similarity>
MakeNeighborhoodCorrelation(Job & job, const MetricSettings & settings, Samples samples);

std::unique_ptr<Similarity>
MakeMattes(Job & job, const MetricSettings & settings, Samples samples);

std::unique_ptr<Similarity>
MakeDemons(Job & job, const MetricSettings & settings, Samples samples);
} // namespace itk::ocl::v4

#endif
