// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Registration_h
#define OclImaging_registration_Registration_h


#include "registration/Inputs.h"
#include "registration/Options.h"

#include <memory>

/** \file
 * All that the layers above need of the registration. */

namespace itk::ocl::reg
{
/** The entries of a transform file that describe the transform itself. */
struct TransformEntries
{
  Table<std::string>         words;
  Table<std::vector<double>> numbers;
};

struct Iteration
{
  double              value{};
  std::vector<double> metricValues;
  double              stepSize{};
  double              time{};
  double              gradientMagnitude{};
};

/** Any of these may throw to stop the stage. */
class StageObserver
{
public:
  using Describer = std::function<TransformEntries()>;

  virtual ~StageObserver() = default;

  /** Returns whether iterations must be reported one by one, so that their transforms can be asked for. */
  virtual bool
  StartLevel(int level, int mostIterations) = 0;
  virtual void
  NoteIteration(const Iteration & iteration, const Describer & describe) = 0;
  virtual void
  EndLevel(const std::string & reason, const Describer & describe) = 0;
};


/** Runs the stages of one registration on the chosen device. */
class OclImaging_EXPORT Registration
{
public:
  explicit Registration(const std::string & operation);
  ~Registration();

  /** Reads all that Run() would, and fails as it would, without a device. Returns each level's iterations. */
  static std::vector<int>
  Check(const ParameterSource & parameters, const Inputs & inputs);

  /** Throws OclOutOfMemoryError unless the stage fits the budget. */
  void
  RequireMemory(const ParameterSource & parameters, const Inputs & inputs);

  /** The number of the stage goes into its random numbers. */
  TransformEntries
  Run(const ParameterSource & parameters, const Inputs & inputs, unsigned int stage, StageObserver & observer);


private:
  struct State;
  std::unique_ptr<State> m_State;
};
} // namespace itk::ocl::reg

#endif
