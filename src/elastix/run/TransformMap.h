// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_run_TransformMap_h
#define OclImaging_elastix_run_TransformMap_h

#include "detail/itkOclRegistrationImage.h"
#include "itkOclParameterMap.h"
#include "registration/TransformModel.h"

namespace itk::ocl::elx
{
/** What elastix would write for a stage with these parameters. `entries` are those of its kind of transform. */
OclParameterMap
MakeTransformMap(const OclParameterMap &      parameters,
                 const RegistrationImage &    fixed,
                 const reg::TransformResult & result,
                 const OclParameterMap &      entries = {});
} // namespace itk::ocl::elx

#endif
