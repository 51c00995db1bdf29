// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclDenseRegistrationTypes.h"

#include "detail/itkOclDenseRegistration.h"
#include "registration/OptionError.h"

namespace itk
{
std::ostream &
operator<<(std::ostream & out, OclRegistrationModel value)
{
  return out << std::array{ "Rigid", "Affine", "Dense" }.at(static_cast<std::size_t>(value));
}

std::ostream &
operator<<(std::ostream & out, OclDenseMetric value)
{
  return out << std::array{ "LocalCorrelation", "MeanSquares", "MutualInformation", "Mind" }.at(
           static_cast<std::size_t>(value));
}

void
ocl::RequireValid(const DenseOptions & options)
{
  reg::RequireInRange("The smoothness", options.smoothness, 0.1, 10);
  reg::RequireInRange("The effort", options.effort, 0.05, 100);
  for (const double weight : options.channelWeights)
  {
    reg::RequireInRange("A channel's weight", weight, 0, 1e6);
  }
}
} // namespace itk
