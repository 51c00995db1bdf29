// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_metrics_FrameCorrelation_h
#define OclImaging_registration_metrics_FrameCorrelation_h

#include "registration/Metric.h"

/** \file
 * Metrics on the matrix of the correlations between a series' frames, which suit frames whose contrast changes. Only
 * samples that are valid in every frame count. The host works on that small matrix, so each evaluation waits for the
 * device. */

namespace itk::ocl::reg
{
/** Its eigenvalues take a time that grows with the cube of this. */
constexpr int MostCorrelatedFrames = 512;

/** The sum of all eigenvalues but the greatest so many (Huizinga et al., 2016). */
OclImaging_EXPORT Metric
LeastEigenvalues(int skippedCount);

/** The sum of each eigenvalue times its rank, from the greatest on (Huizinga et al., 2016). */
OclImaging_EXPORT Metric
RankedEigenvalues();

/** 1 less the root of the mean squared correlation. */
OclImaging_EXPORT Metric
PairwiseCorrelations();
} // namespace itk::ocl::reg

#endif
