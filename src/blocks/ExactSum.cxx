// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclExactSum.h"

#include "blocks/Reducing.h"

#include <cmath>

namespace itk::ocl
{
namespace
{
constexpr std::int64_t Base = std::int64_t{ 1 } << 32;
} // namespace

void
ExactSum::AddAt(std::int64_t place, Place value)
{
  for (std::int64_t steps = std::min(place - m_Top, DigitCount); steps > 0; --steps)
  {
    m_Places = { Place{}, m_Places[0], m_Places[1], m_Places[2] };
  }
  m_Top = std::max(m_Top, place);
  if (m_Top - place < DigitCount)
  {
    Place &            sum = m_Places.at(m_Top - place);
    const std::int64_t low = (sum.low + value.low) & (Base - 1);
    sum = { sum.high + value.high + (sum.low + value.low - low) / Base, low };
  }
}

void
ExactSum::Add(const SumDigits & partial)
{
  static_assert(DigitCount == SUM_DIGIT_COUNT);
  for (std::int64_t k = 0; k < DigitCount; ++k)
  {
    this->AddAt(partial.top - k, { 0, partial.digits[k] });
  }
}

void
ExactSum::Add(const ExactSum & other)
{
  for (std::int64_t k = 0; k < DigitCount; ++k)
  {
    this->AddAt(other.m_Top - k, other.m_Places.at(k));
  }
}

long double
ExactSum::GetValue() const
{
  // The carries come first, so that terms which cancel do so before anything is rounded.
  std::array<std::int64_t, DigitCount> digits{};
  std::int64_t                         carry = 0;
  for (std::int64_t k = DigitCount; k-- > 0;)
  {
    const std::int64_t total = m_Places.at(k).low + carry;
    digits.at(k) = total & (Base - 1);
    carry = m_Places.at(k).high + (total - digits.at(k)) / Base;
  }
  auto value = static_cast<long double>(carry);
  for (const std::int64_t digit : digits)
  {
    value = value * Base + static_cast<long double>(digit);
  }
  return value == 0 ? 0 : std::ldexp(value, static_cast<int>(32 * (m_Top - DigitCount + 1)));
}
} // namespace itk::ocl
