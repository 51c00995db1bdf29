// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_resampling_ElastixResult_h
#define apps_resampling_ElastixResult_h

#include "resampling/ResampleImage.h"

#include "detail/itkOclFinalInterpolation.h"
#include "itkOclTransformChain.h"

namespace itk::ocl::apps
{
/** What a transform map says about its result image. The constructor checks all of it. */
struct ResultSettings
{
  explicit ResultSettings(const OclParameterMap & map);

  std::string        Name;
  std::string        Extension; ///< With its dot.
  bool               IsCompressed{};
  FinalInterpolation Final;
  Conversion         Types;
};

/** The moving image on the fixed image's grid, as elastix makes it. `moving` has the chain's dimension. */
AnyImage
MakeResultImage(const OclTransformChain & chain, const ResultSettings & settings, const AnyImage & moving);

/** As in elastix, colour becomes luminance. Throws for pixels of any other kind with several components. */
AnyImage
ToScalarImage(AnyImage image, const std::string & name);
} // namespace itk::ocl::apps

#endif
