// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/OptionError.h"

#include <locale>
#include <sstream>

namespace itk::ocl::reg
{
OptionError::OptionError(const std::string & causeAndCure, std::vector<Option> blamed)
  : ExceptionObject("OclImaging", 0, causeAndCure, "")
  , options(std::move(blamed))
{}

OptionError::~OptionError() noexcept = default;

void
FailStage(const Job & job, const std::string & causeAndCure, std::vector<Option> blamed)
{
  throw OptionError("The registration on " + job.GetDeviceInfo().Name + ": " + causeAndCure, std::move(blamed));
}

void
RequireInRange(const char * what, double value, double least, double most)
{
  if (!(value >= least && value <= most))
  {
    throw OptionError(
      std::string(what) + " is " + ToText(value) + "; use a value from " + ToText(least) + " to " + ToText(most), {});
  }
}

void
RequirePositive(const char * what, double value)
{
  RequireInRange(what, value, std::numeric_limits<float>::min());
}

std::string
ToText(double number)
{
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << number;
  return text.str();
}
} // namespace itk::ocl::reg
