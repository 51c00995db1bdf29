// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Optimizer_h
#define OclImaging_registration_Optimizer_h

#include "registration/Cost.h"

namespace itk::ocl::reg
{
/** How an optimizer tells of its work. */
struct Monitor
{
  /** Of each iteration. The state starts with the step and the time. It throws if the run must stop. */
  std::function<void(const Record &)> report;
  /** Throws, for a record that lacks samples. */
  std::function<void(const Record &)> refuse;
  /** Whether each report must come before the next iteration starts. */
  bool isInStep{};
};

/** The host's half of an optimizer, at one level. */
struct Optimizer
{
  int iterations{};
  /** How many vectors of parameters it takes at most, and what else in bytes. */
  int           vectors{};
  std::uint64_t otherBytes{};
  /** Returns why it stopped. */
  std::function<std::string(Cost &, const Monitor &)> run;
  /** Whether the gradient is divided by elastix's Scales, and not by their roots. */
  bool dividesByWholeScales{};
};

constexpr const char * AllIterationsDone = "Maximum number of iterations has been reached";

/** The options are at the level. */
Optimizer
ReadOptimizer(const Options & options, const Inputs & inputs, const TransformModel::Shape & shape);

/** The units of that table. */
using OptimizerReader = Optimizer(const Options & options, const Inputs & inputs, const TransformModel::Shape & shape);
OptimizerReader ReadAdaptiveDescent, ReadQuasiNewton, ReadRegularStep, ReadStandardDescent;

/** Queues iterations in long runs, and reports each run from the log. `queue` gets the iteration, its row of the log
 * and the row before. Returns the first state whose z is not 0, which ends the level, or else zeros. */
cl_float4
Iterate(const Cost & cost, const Monitor & monitor, int iterations, const std::function<void(cl_int4)> & queue);
} // namespace itk::ocl::reg

#endif
