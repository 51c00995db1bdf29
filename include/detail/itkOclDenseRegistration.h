// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDenseRegistration_h
#define itkOclDenseRegistration_h

#include "detail/itkOclRegistrationImage.h"
#include "detail/itkOclStoredField.h"
#include "detail/itkOclTransformTree.h"
#include "itkOclDenseRegistrationTypes.h"

#include <optional>

/** \file
 * OclDenseRegistrationMethod without its template arguments. */

namespace itk::ocl
{
struct DenseOptions
{
  OclRegistrationModel model{ OclRegistrationModel::Dense };
  OclDenseMetric       metric{ OclDenseMetric::LocalCorrelation };
  double               smoothness{ 1 };
  double               effort{ 1 };
  /** One for each channel. Without any, the channels count alike. */
  std::vector<double> channelWeights{};
};

struct DenseRequest
{
  /** Each component of each image is a channel. The images of one side share a grid. */
  std::vector<RegistrationImage>   fixed;
  std::vector<RegistrationImage>   moving;
  std::optional<RegistrationImage> fixedMask{};
  std::optional<RegistrationImage> movingMask{};

  /** Physical points that correspond. */
  std::vector<Coordinates> fixedLandmarks{};
  std::vector<Coordinates> movingLandmarks{};

  /** Takes the place of the search for a start. */
  std::optional<TransformTree> initialTransform{};

  DenseOptions options{};
};

struct DenseResult
{
  /** From fixed points to moving points. Both fields include it. They are on the host if the registration exceeds the
   * budget. */
  Affine      affine;
  StoredField forward;
  StoredField inverse;

  /** What surrounds the subject in each channel of the moving image. */
  std::vector<double> background;

  OclRegistrationQuality quality;
};

struct DenseStatus
{
  OclRegistrationModel stage{};
  unsigned int         level{}; ///< Of the stage, from the coarsest.
  unsigned int         iteration{};
  double               progress{};
};

/** Throws unless the options lie in their ranges. */
OclImaging_EXPORT void
RequireValid(const DenseOptions & options);

/** The observer is called after each iteration is queued, and may throw to stop the work. */
OclImaging_EXPORT DenseResult
RegisterDensely(Job &                                            job,
                const DenseRequest &                             request,
                const std::function<void(const DenseStatus &)> & observer = {});
} // namespace itk::ocl

#endif
