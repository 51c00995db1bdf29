// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDefaultParameterMap_h
#define itkOclDefaultParameterMap_h

#include "itkOclParameterMap.h"

namespace itk
{
/** The settings for one stage of OclRegistrationMethod that suit most pairs of images.
 *
 * The kind is "translation", "rigid", "affine" or "bspline". All use mutual information and adaptive stochastic
 * gradient descent. The B-spline's last grid has a control point every 10 pixels. */
OclImagingElastix_EXPORT OclParameterMap
OclDefaultParameterMap(const std::string & kind, unsigned int numberOfResolutions = 4);
} // namespace itk

#endif
