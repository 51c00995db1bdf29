// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Optimizer_h
#define OclImaging_registration_Optimizer_h

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace itk::ocl::reg
{
class Cost;
struct LogRow;

/** How an optimizer tells of its work. */
struct Monitor
{
  /** Of each iteration. It throws if the run must stop. */
  std::function<void(const LogRow &)> report;
  /** Throws, for a row that lacks samples. */
  std::function<void(const LogRow &)> refuse;
  /** Whether each report must come before the next iteration starts. */
  bool waitsForEachIteration{};
};

/** A gradient descent takes steps of a / (offset + t + 1)^alpha at the time t. Where that time adapts, it grows by a
 * sigmoid of minus the product of the last two gradients. */
struct Gains
{
  double a{ 400 };
  double offset{ 20 };
  double alpha{ 0.602 };
  double sigmoidMin{ -0.8 };
  double sigmoidMax{ 1 };
  double sigmoidScale{ 1e-8 };
};

struct OptimizerResult
{
  std::string stopCondition{ "Maximum number of iterations has been reached" };
  /** Those that an adaptive descent used. */
  std::optional<Gains> gains{};
};

/** The host's half of an optimizer at one level, which a function in optimizers/ makes. */
struct Optimizer
{
  int                                                     iterations{};
  std::function<OptimizerResult(Cost &, const Monitor &)> run{};
  /** How many vectors of parameters it takes at most, and what else in bytes for so many parameters and fixed pixels.
   */
  int                                                                                vectors{};
  std::function<std::uint64_t(std::int64_t parameterCount, std::int64_t pixelCount)> countOtherBytes{};
  /** Whether the gradient is divided by the parameters' scales, and not by their roots. */
  bool dividesByWholeScales{};

  /** Throws an OptionError if it cannot work on so many parameters. */
  std::function<void(std::int64_t parameterCount)> checkParameterCount{};
};
} // namespace itk::ocl::reg

#endif
