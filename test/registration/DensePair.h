// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_test_registration_DensePair_h
#define OclImaging_test_registration_DensePair_h

#include "registration/Phantom.h"

#include "detail/itkOclDenseRegistration.h"

namespace test::registration
{
/** An egg with a lump, so that it has no symmetry, full of detail of 0 to about 200. It ends within 30 of the origin.
 */
double
Specimen(const Coordinates & point);

/** Waves that move no point by more than about the amplitude along an axis. */
PointMap
Waves(unsigned int dimension, double amplitude);

/** A dense registration's result, on the host. */
struct DenseOutcome
{
  explicit DenseOutcome(const ocl::DenseRequest & request);

  ocl::Affine                 affine;
  std::vector<float>          forward;
  std::vector<float>          inverse;
  std::vector<double>         background;
  itk::OclRegistrationQuality quality;
};

/** The specimen and its copy under a known map, on grids that are oblique, anisotropic and not alike. */
struct DensePair
{
  DensePair(unsigned int dimension, PointMap fixedToMoving);

  /** Moves the moving image in space, with its pixels. The motion must be rigid. */
  void
  MoveMoving(const ocl::Affine & motion);

  ocl::DenseRequest
  Request() const
  {
    return { { fixed }, { moving } };
  }

  /** The mean distance from the truth, over those of the specimen's pixels that count. */
  double
  ErrorOf(const DenseOutcome & outcome, const std::function<bool(const Coordinates &)> & counts = {}) const;

  double
  ErrorOf(const ocl::DenseRequest & request) const
  {
    return ErrorOf(DenseOutcome(request));
  }

  PointMap truth;
  Picture  fixed;
  Picture  moving;
};

std::string
FailureOf(const ocl::DenseRequest & request);
} // namespace test::registration

#endif
