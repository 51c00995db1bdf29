// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_components_KernelSplines_h
#define OclImaging_elastix_components_KernelSplines_h

#include "elastix/files/ItkTransforms.h"
#include "registration/transforms/KernelSpline.h"

namespace itk::ocl::elx
{
/** The values of SplineKernelType. */
OclParameterMap::Strings
ListSplineKernels(unsigned int dimension);

reg::KernelSplineOptions
DescribeSplineKernel(const std::string & kind, double poissonRatio);

/** The spline of a SplineKernelTransform's map, whose parameters are the moving landmarks. */
OclAnyTransform::Pointer
BuildKernelSpline(const OclParameterMap & map, const Numbers & movingLandmarks);
} // namespace itk::ocl::elx

#endif
