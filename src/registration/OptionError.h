// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_OptionError_h
#define OclImaging_registration_OptionError_h

#include "itkOclJob.h"

#include "itkMacro.h"

#include <limits>

namespace itk::ocl::reg
{
/** The options that an error may blame, so that a front end can add its own names for them. */
enum class Option : std::uint8_t
{
  AlignsCentres,
  CentreMethod,
  ControlPointSpacing,
  CorrespondingPoints,
  ErodesMask,
  EstimatesScales,
  GradientScales,
  GravityThreshold,
  Landmarks,
  LeastValidShare,
  NormalizesSquares,
  Optimizer,
  PassiveEdgeWidth,
  Pyramid,
  ReplacesOutliers,
  Sampler,
  Scales,
  StepLength,
  Terms,
  Transform,
  Truncates,
  Weights
};

/** A registration cannot be done with these options. The description names the cause and the cure. */
class OclImaging_EXPORT OptionError : public ExceptionObject
{
public:
  OptionError(const std::string & causeAndCure, std::vector<Option> blamed);
  ~OptionError() noexcept override;

  std::vector<Option> options;
};

/** For what shows only while the stage runs. It names the device. */
[[noreturn]] void
FailStage(const Job & job, const std::string & causeAndCure, std::vector<Option> blamed);

/** `what` starts a sentence. */
void
RequireInRange(const char * what, double value, double least, double most = std::numeric_limits<float>::max());

void
RequirePositive(const char * what, double value);

/** With up to six digits, for messages. */
OclImaging_EXPORT std::string
                  ToText(double number);
} // namespace itk::ocl::reg

#endif
