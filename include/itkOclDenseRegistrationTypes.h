// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDenseRegistrationTypes_h
#define itkOclDenseRegistrationTypes_h

#include "OclImagingExport.h"

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

/** \file
 * The options and the report of OclDenseRegistrationMethod. */

namespace itk
{
/** The last stage of a registration. \ingroup OclImaging */
enum class OclRegistrationModel : std::uint8_t
{
  Rigid,
  Affine,
  Dense
};

/** What the dense stage compares. \ingroup OclImaging */
enum class OclDenseMetric : std::uint8_t
{
  LocalCorrelation,
  MeanSquares,
  MutualInformation,
  Mind ///< The modality independent neighbourhood descriptor.
};

OclImaging_EXPORT std::ostream &
                  operator<<(std::ostream & out, OclRegistrationModel value);
OclImaging_EXPORT std::ostream &
                  operator<<(std::ostream & out, OclDenseMetric value);

/** \brief How a registration went. \ingroup OclImaging */
struct OclRegistrationQuality
{
  /** The mean local correlation over the fixed image's foreground, from 0 to 1, whatever the metric. */
  double SimilarityBefore{};
  double SimilarityAfterLinear{};
  double SimilarityAfter{};

  /** The determinant of the forward map's spatial Jacobian. */
  double LeastJacobian{};
  double GreatestJacobian{};

  /** How many fixed voxels from its start a voxel ends, after the forward field and then the inverse. */
  double MeanRoundTrip{};
  double GreatestRoundTrip{};

  /** The share of the fixed voxels that land in the moving image. */
  double Overlap{};

  double StartSeconds{};
  double LinearSeconds{};
  double DenseSeconds{};
  double InverseSeconds{};

  /** Signs that the registration has failed, each with what to try. */
  std::vector<std::string> Warnings;
};
} // namespace itk

#endif
