// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclFinalInterpolation.h"

namespace itk::ocl
{
FinalInterpolation::FinalInterpolation(const OclParameterMap & map)
  : defaultValue(map.GetNumber("DefaultPixelValue", 0))
  , runsOnHost(map.GetChoice("Resampler", { "DefaultResampler", "OpenCLResampler" }, "DefaultResampler") ==
                 "OpenCLResampler" &&
               !map.GetBool("OpenCLResamplerUseOpenCL", true))
{
  const std::string name = map.GetChoice("ResampleInterpolator",
                                         { "FinalBSplineInterpolator",
                                           "FinalBSplineInterpolatorFloat",
                                           "FinalLinearInterpolator",
                                           "FinalNearestNeighborInterpolator" },
                                         "FinalBSplineInterpolator");
  isLinear = name == "FinalLinearInterpolator";
  splineOrder = isLinear ? 1
                : name == "FinalNearestNeighborInterpolator"
                  ? 0
                  : map.GetInteger("FinalBSplineInterpolationOrder", 0, 5, 3);
}
} // namespace itk::ocl
