// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Assessment.h"

#include "mapping/Voxels.h"
#include "registration/Inputs.h"
#include "registration/OptionError.h"

#include "vnl/algo/vnl_symmetric_eigensystem.h"

namespace itk::ocl::dense
{
namespace
{
/** Unrelated images reach up to 0.39 by chance, and two stains of one organ 0.52. */
constexpr double LeastSimilarity = 0.42;
constexpr double MostLossOfSimilarity = 0.1;
constexpr double MostStretch = 1.6;
constexpr double MostScale = 2;
constexpr double MostRoundTrip = 0.25;

std::string
Rounded(double number)
{
  return reg::ToText(std::round(100 * number) / 100);
}

/** The ratio of the longest axis to the shortest, of the ellipsoid that the map makes of a ball. */
double
MeasureStretch(const Affine & map, unsigned int dimension)
{
  vnl_matrix<double> matrix(dimension, dimension);
  for (unsigned int row = 0; row < dimension; ++row)
  {
    matrix.set_row(row, map.matrix[row].data());
  }
  const vnl_symmetric_eigensystem<double> squares(matrix.transpose() * matrix);
  return std::sqrt(squares.get_eigenvalue(static_cast<int>(dimension) - 1) / squares.get_eigenvalue(0));
}

void
WarnOfFailure(const DenseRequest & request, DenseResult & result)
{
  OclRegistrationQuality & quality = result.quality;
  if (quality.SimilarityAfterLinear < LeastSimilarity)
  {
    quality.Warnings.push_back("The registration may have failed: after the linear stages the similarity is " +
                               Rounded(quality.SimilarityAfterLinear) +
                               ", which unrelated images reach too. Look at the result, and give masks, landmarks or "
                               "an initial transform if it is wrong.");
  }
  if (quality.SimilarityAfter < quality.SimilarityAfterLinear - MostLossOfSimilarity)
  {
    quality.Warnings.push_back("The registration may have failed: the dense stage lowered the similarity from " +
                               Rounded(quality.SimilarityAfterLinear) + " to " + Rounded(quality.SimilarityAfter) +
                               ". Choose another metric, and check any landmarks.");
  }
  if (const double stretch = MeasureStretch(result.affine, result.forward.vectors.dimension);
      stretch > MostStretch && !request.initialTransform)
  {
    quality.Warnings.push_back("The registration may have failed: the affine map stretches one direction " +
                               Rounded(stretch) + " times as much as another. Check the images' spacing.");
  }
  const unsigned int dimension = result.forward.vectors.dimension;
  if (const double scale = std::pow(std::abs(DeterminantOf(result.affine, dimension)), 1.0 / dimension);
      std::max(scale, 1 / scale) > MostScale && !request.initialTransform)
  {
    quality.Warnings.push_back(
      "The registration may have failed: the subject is " + Rounded(std::max(scale, 1 / scale)) +
      " times as large in one image as in the other. Check that their spacings have the same unit.");
  }
  if (quality.MeanRoundTrip > MostRoundTrip)
  {
    quality.Warnings.push_back("The inverse misses by " + Rounded(quality.MeanRoundTrip) +
                               " fixed voxels on average, because the moving grid is too coarse to hold it. Raise the "
                               "smoothness, or make the coarser image the fixed one.");
  }
}
} // namespace

void
Assess(Job & job, const DenseRequest & request, DenseResult & result)
{
  const FieldSummary jacobian = MeasureJacobian(job, result.forward);
  // An initial transform may mirror the image, and then all Jacobians are negative.
  const bool mirrors = DeterminantOf(result.affine, result.forward.vectors.dimension) < 0;
  if (!(mirrors ? jacobian.most < 0 : jacobian.least > 0) || !std::isfinite(jacobian.mean))
  {
    job.Fail("the images lie so many voxels apart that displacements in float would fold. Give them origins near each "
             "other, and spacings in the same unit.");
  }

  const FieldSummary       roundTrip = MeasureRoundTrip(job, result.forward, result.inverse);
  OclRegistrationQuality & quality = result.quality;
  quality.LeastJacobian = jacobian.least;
  quality.GreatestJacobian = jacobian.most;
  quality.MeanRoundTrip = roundTrip.mean;
  quality.GreatestRoundTrip = roundTrip.most;
  quality.Overlap = roundTrip.count / static_cast<double>(result.forward.grid.region.PixelCount());
  WarnOfFailure(request, result);
}
} // namespace itk::ocl::dense
