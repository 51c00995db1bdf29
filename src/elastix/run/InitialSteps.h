// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_run_InitialSteps_h
#define OclImaging_elastix_run_InitialSteps_h

#include "detail/itkOclRegistrar.h"

namespace itk::ocl::elx
{
/** The steps of the transform that the first stage starts from. */
std::vector<OclAnyTransform::Pointer>
FindInitialSteps(const RegistrationRequest & request, bool usesDirectionCosines, bool isSeries);

/** The transform of each frame, or else the one of an image. There is none without steps. */
std::vector<OclAnyTransform::Pointer>
ComposeForEachFrame(const std::vector<OclAnyTransform::Pointer> & steps,
                    const RegistrationImage &                     fixed,
                    bool                                          usesDirectionCosines);
} // namespace itk::ocl::elx

#endif
