// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclFinalInterpolation_h
#define itkOclFinalInterpolation_h

#include "itkOclParameterMap.h"
#include "itkOclVolume.h"

namespace itk::ocl
{
/** What a parameter map or a transform map says about resampling the result. The constructor checks it. */
struct OclImagingElastix_EXPORT FinalInterpolation
{
  explicit FinalInterpolation(const OclParameterMap & map);

  /** Order 1 is not the linear interpolator: it mirrors the image within half a pixel of its edge. */
  bool         isLinear{};
  unsigned int splineOrder{}; ///< 0 is the nearest neighbour.
  double       defaultValue{};
  bool         runsOnHost{};
  ScalarType   internalType{}; ///< elastix casts the moving image to it, and then the interpolated values.
};

/** The value of a key such as ResultImagePixelType. */
OclImagingElastix_EXPORT ScalarType
GetPixelType(const OclParameterMap & map, const char * key, const std::string & fallback);
} // namespace itk::ocl

#endif
