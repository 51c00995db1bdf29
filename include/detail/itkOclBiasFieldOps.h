// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclBiasFieldOps_h
#define itkOclBiasFieldOps_h

#include "itkOclPass.h"

#include <optional>

/** \file
 * N4: estimating an image's bias field, and removing it. */

namespace itk::ocl
{
/** The pixels that the field is estimated from. A volume without a buffer is absent. */
struct BiasFieldInputs
{
  Volume image;
  Volume mask;
  /** The bytes of a pixel of the mask: the one value that includes a pixel, or else the one that excludes it. */
  std::vector<char> maskValue;
  bool              maskValueIncludes{ false };
  Volume            confidence;
};

/** How N4 deconvolves the histogram of the logarithms. */
struct SharpeningSettings
{
  unsigned int bins{};
  float        fullWidthAtHalfMaximum{};
  float        wienerNoise{};
};

/** \class BiasFieldEstimator
 * \brief The iterations of N4. The images and the control points stay on the device, and must fit it.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT BiasFieldEstimator
{
public:
  /** The estimate starts as a logarithm of zero. */
  BiasFieldEstimator(Job & job, const BiasFieldInputs & inputs, const SharpeningSettings & sharpening);
  BiasFieldEstimator(const BiasFieldEstimator &) = delete;
  BiasFieldEstimator &
  operator=(const BiasFieldEstimator &) = delete;
  ~BiasFieldEstimator();

  /** Gives the control points that the next iterations add to. */
  void
  StartLevel(const Layout & lattice, const void * controlPoints, unsigned int splineOrder);

  /** Improves the estimate, and returns ITK's measure of the change. That is computed from a sample of the pixels,
   * unless it is near the threshold. */
  float
  Iterate(float convergenceThreshold);

  void
  ReceiveControlPoints(void * controlPoints) const;

private:
  class Implementation;
  std::unique_ptr<Implementation> m_Implementation;
};

/** Evaluates the logarithm of a field from a lattice of float, and divides the image by the field. The spline stretches
 * over the domain, which must contain the output. If there is a sink for the field, it gets that in float. */
OclImaging_EXPORT Passes
RemoveBiasField(const Job &                 job,
                const Layout &              lattice,
                unsigned int                splineOrder,
                const Region &              domain,
                const Source &              image,
                const Layout &              output,
                const std::optional<Sink> & field = {});
} // namespace itk::ocl

#endif
