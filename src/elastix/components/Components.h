// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_components_Components_h
#define OclImaging_elastix_components_Components_h

#include "elastix/components/ParameterReader.h"
#include "registration/Registration.h"

#include <set>

/** \file
 * From elastix's keys to the engine's options. Each kind of component has a table, in the file of its name. */

namespace itk::ocl::elx
{
/** What one parameter map asks of the engine. */
struct Stage
{
  /** Without the initial transform and the stage's number. */
  reg::StageOptions options;
  /** What the transform file says of the transform, beyond its name and the engine's result. */
  OclParameterMap transformEntries;
  bool            isLinear{};
  bool            hasLandmarks{};
};

Stage
ReadStage(const ParameterReader & keys, const reg::Inputs & inputs);

/** Throws the error anew, naming the keys that stand for its options. */
[[noreturn]] void
FailWithKeys(const ParameterReader & keys, const reg::OptionError & error);

void
WarnWithKeys(const ParameterReader & keys, const reg::OptionError & warning);

int
ReadLevelCount(const ParameterReader & keys);

bool
IsMultiMetric(const ParameterReader & keys);

bool
NamesGroupwiseMetric(const OclParameterMap & map);

/** Whether the map has an interpolator that takes the last axis as time. */
bool
NamesFrameInterpolator(const OclParameterMap & map);

std::set<std::string>
ListRigidityImageNames(const ParameterReader & keys);

/** The stage has no levels yet. */
Stage
ReadTransform(const ParameterReader & keys, const RegistrationImage & fixed);

// For these, the keys are at the level, and the number is the metric's.

/** Only the metric's own part of the term. */
reg::TermOptions
ReadMetric(const ParameterReader & keys, std::size_t number, const reg::Inputs & inputs);

/** The second term of a metric that is two, whose first is given. */
std::optional<reg::TermOptions>
ReadAddedPenalty(const ParameterReader & keys, reg::TermOptions term, const reg::Inputs & inputs);

reg::Optimizer
ReadOptimizer(const ParameterReader & keys, bool isLinear);
/** Sets the term's sampler, and its fixed image's interpolation. */
void
ReadSampler(const ParameterReader & keys, std::size_t number, const RegistrationImage & fixed, reg::TermOptions & term);
unsigned int
ReadInterpolationOrder(const ParameterReader & keys, std::size_t number);
/** `side` is Fixed or Moving. */
reg::PyramidOptions
ReadPyramid(const ParameterReader &   keys,
            std::size_t               number,
            const std::string &       side,
            const RegistrationImage & image);

KeySection
ListInterpolatorKeys();
KeySection
ListMetricKeys();
KeySection
ListOptimizerKeys();
KeySection
ListPyramidKeys();
KeySection
ListSamplerKeys();
KeySection
ListTransformKeys();
} // namespace itk::ocl::elx

#endif
