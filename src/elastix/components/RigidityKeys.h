// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_components_RigidityKeys_h
#define OclImaging_elastix_components_RigidityKeys_h

#include "elastix/components/ParameterReader.h"
#include "registration/Metric.h"

namespace itk::ocl::elx
{
/** The keys that ReadRigidity() reads. */
const Keys &
ListRigidityKeys();

/** `appliesInitial` is as in reg::RigidityOptions. */
reg::Metric
ReadRigidity(const ParameterReader & keys, const reg::Inputs & inputs, bool appliesInitial);

/** The rigidity image that a metric's keys name for the side Fixed or Moving, or nothing. */
std::string
ReadRigidityImageName(const ParameterReader & keys, const std::string & side);
} // namespace itk::ocl::elx

#endif
