// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_StagePlan_h
#define OclImaging_registration_StagePlan_h

#include "registration/Optimizer.h"

namespace itk::ocl::reg
{
/** Everything that one parameter map says, read and checked. It refers to the inputs. */
struct StagePlan
{
  struct Level
  {
    std::vector<TermPlan> terms;
    Optimizer             optimizer;
    /** How many iterations in a row may lack samples. */
    int attempts{};
  };

  StagePlan(const Options & options, const Inputs & inputs);

  Launcher
  MakeLauncher(Job & job) const;

  /** The device memory of the level that needs most. Throws if the budget or the largest buffer is too small. */
  std::uint64_t
  RequireMemory(const Launcher & launcher) const;

  Options                         parameters;
  const Inputs &                  inputs;
  InitialTransform                initial;
  std::unique_ptr<TransformModel> model;
  std::vector<Level>              levels;
  bool                            hasRelativeWeights;
  cl_uint                         seed;
};
} // namespace itk::ocl::reg

#endif
