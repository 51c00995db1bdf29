// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_StagePlan_h
#define OclImaging_registration_StagePlan_h

#include "registration/Term.h"

namespace itk::ocl::reg
{
/** A stage's options, checked and fitted to the inputs. It refers to both. */
struct StagePlan
{
  StagePlan(const StageOptions & stageOptions, const Inputs & stageInputs);

  Launcher
  MakeLauncher(Job & job) const;

  /** The device memory of the level that needs most. Throws if the budget or the largest buffer is too small. */
  std::uint64_t
  RequireMemory(const Launcher & launcher) const;

  const StageOptions &            options;
  const Inputs &                  inputs;
  DeviceChain                     initial;
  std::unique_ptr<TransformModel> model;
  /** For each level. */
  std::vector<std::vector<TermPlan>> terms;
};
} // namespace itk::ocl::reg

#endif
