// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "blocks/Scalars.h"

#include "detail/itkOclScalarTypes.h"

#include <algorithm>
#include <limits>

namespace itk::ocl
{
void
AddScalar(Kernel & kernel, ScalarType type, const ScalarValue & value)
{
  std::visit([&](auto zero) { kernel.AddArgument(ValueAs<decltype(zero)>(value)); }, InfoOf(type).zero);
}

Volume
SendScalars(Job & job, ScalarType type, const ScalarValue * values, std::size_t count)
{
  const auto send = [&](auto zero) {
    std::vector<decltype(zero)> typed(count);
    std::transform(values, values + count, typed.begin(), ValueAs<decltype(zero)>);
    return job.SendConstants(typed.data(), type, count);
  };
  return std::visit(send, InfoOf(type).zero);
}

ScalarValue
LowestOf(ScalarType type)
{
  return std::visit([](auto zero) { return ScalarValueOf(std::numeric_limits<decltype(zero)>::lowest()); },
                    InfoOf(type).zero);
}

ScalarValue
GreatestOf(ScalarType type)
{
  return std::visit([](auto zero) { return ScalarValueOf(std::numeric_limits<decltype(zero)>::max()); },
                    InfoOf(type).zero);
}
} // namespace itk::ocl
