// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_StagePlan_h
#define OclImaging_registration_StagePlan_h

#include "registration/Term.h"

namespace itk::ocl::reg
{
struct MemoryNeed
{
  /** Throws if the budget is too small. */
  void
  Require(const Job & job) const;

  std::uint64_t bytes{};
  std::string   cure; ///< Ends the advice to raise the budget.
};

/** A stage's options, checked and fitted to the inputs. It refers to both. */
struct StagePlan
{
  StagePlan(const StageOptions & stageOptions, const Inputs & stageInputs);

  Launcher
  MakeLauncher(Job & job) const;

  /** Leaves the images of a level on the host if they do not fit. Returns the device memory of the level that needs
   * most, and throws if the largest buffer is too small even so. */
  MemoryNeed
  FitToMemory(const Launcher & launcher);

  const StageOptions &            options;
  const Inputs &                  inputs;
  DeviceChain                     initial;
  std::unique_ptr<TransformModel> model;
  /** For each level. */
  std::vector<std::vector<TermPlan>> terms;
};
} // namespace itk::ocl::reg

#endif
