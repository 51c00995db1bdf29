// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Registration_h
#define OclImaging_registration_Registration_h

#include "registration/OptionError.h"
#include "registration/Options.h"

/** \file
 * The engine's entry. A front end needs this, and the headers of its metrics, transforms and optimizers. */

namespace itk::ocl::reg
{
struct Iteration
{
  double              value{};
  std::vector<double> termValues; ///< Before their weights.
  double              stepSize{};
  double              time{};
  double              gradientMagnitude{};
  std::vector<double> termGradientMagnitudes; ///< Before their weights and the scales. Empty unless they are measured.
};

/** A level of a pyramid. */
struct LevelPixels
{
  Grid               grid;
  std::vector<float> values;
};

/** Any of these may throw to stop the stage. */
class OclImaging_EXPORT StageObserver
{
public:
  /** Downloads the parameters as they are now. */
  using ResultReader = std::function<TransformResult()>;

  virtual ~StageObserver();

  /** Returns whether iterations must be reported one by one, so that their transforms can be read. */
  virtual bool
  StartLevel(int /* level */)
  {
    return false;
  }

  /** Follows StartLevel(). The reader makes one of a term's images anew, and downloads it. */
  virtual void
  NoteImages(const std::function<LevelPixels(std::size_t term, bool isFixed)> &)
  {}

  virtual void
  NoteIteration(const Iteration &, const ResultReader &)
  {}

  /** The stage goes on, but its result may not be what was meant. */
  virtual void
  Warn(const OptionError &)
  {}

  virtual void
  EndLevel(const OptimizerResult &, const ResultReader &)
  {}
};

/** Runs the stages of one registration on the chosen device.
 *
 * \code
 * const LevelOptions level{ { { MutualInformation({}) } }, AdaptiveDescent({}) };
 * const TransformResult rigid = Registration({ { fixed }, { moving } }).Run({ EulerTransform({}), { level, level } });
 * \endcode
 *
 * What the options are to blame for is thrown as an OptionError. */
class OclImaging_EXPORT Registration
{
public:
  /** The pixels must outlive this, and stay as they are. `operation` starts the messages about the device. */
  explicit Registration(const Inputs & inputs, const std::string & operation = "Registration");
  ~Registration();

  /** Fails as Run() would for all that does not depend on the pixels or on a device. */
  static void
  Check(const StageOptions & options, const Inputs & inputs);

  /** Announces a stage. If any such stage needs more memory than the budget, Run() refuses at once, and names the most.
   */
  void
  ExpectStage(const StageOptions & options);

  TransformResult
  Run(const StageOptions & options, StageObserver * observer = nullptr);

private:
  struct State;
  std::unique_ptr<State> m_State;
};
} // namespace itk::ocl::reg

#endif
