// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclFinalInterpolation.h"

#include "detail/itkOclScalarTypes.h"

namespace itk::ocl
{
ScalarType
GetPixelType(const OclParameterMap & map, const char * key, const std::string & fallback)
{
  if (const auto type = FindScalarType(map.GetString(key, fallback)))
  {
    return *type;
  }
  throw map.MakeError(key,
                      R"(use "char", "short", "int" or "long", with or without "unsigned", or "float" or "double")");
}

FinalInterpolation::FinalInterpolation(const OclParameterMap & map)
  : defaultValue(map.GetNumber("DefaultPixelValue", 0))
  , runsOnHost(map.GetChoice("Resampler",
                             { "DefaultResampler", "OpenCLResampler", "CUDAResampler" },
                             "DefaultResampler") == "OpenCLResampler" &&
               !map.GetBool("OpenCLResamplerUseOpenCL", true))
  , internalType(GetPixelType(map, "MovingInternalImagePixelType", "float"))
{
  const std::string name = map.GetChoice("ResampleInterpolator",
                                         { "FinalBSplineInterpolator",
                                           "FinalBSplineInterpolatorFloat",
                                           "FinalLinearInterpolator",
                                           "FinalNearestNeighborInterpolator",
                                           "FinalReducedDimensionBSplineInterpolator" },
                                         "FinalBSplineInterpolator");
  isLinear = name == "FinalLinearInterpolator";
  splineOrder = isLinear ? 1
                : name == "FinalNearestNeighborInterpolator"
                  ? 0
                  : map.GetInteger("FinalBSplineInterpolationOrder", 0, 5, 3);
}
} // namespace itk::ocl
