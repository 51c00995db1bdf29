// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclExactSum_h
#define itkOclExactSum_h

#include "OclImagingExport.h"

#include <array>
#include <cstdint>

namespace itk::ocl
{
struct SumDigits;

/** \class ExactSum
 * \brief A sum that is the same whatever the order of its terms, and however they are grouped.
 *
 * Each term is cut into digits of 32 bits at fixed places, and each place is added up by itself in integers. The
 * place of the largest term's leading digit and the three below it are kept. So integers add up exactly, and so do
 * floating-point numbers unless they have bits more than 96 below the largest term's leading one.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT ExactSum
{
public:
  /** Adds what one group of a kernel summed. */
  void
  Add(const SumDigits & partial);

  void
  Add(const ExactSum & other);

  long double
  GetValue() const;

private:
  static constexpr std::int64_t DigitCount = 4;

  /** The sum of one place, as high * 2^32 + low. No carry may leave it, because it may yet be dropped. */
  struct Place
  {
    std::int64_t high{};
    std::int64_t low{};
  };

  void
  AddAt(std::int64_t place, Place value);

  std::int64_t                  m_Top{ INT32_MIN };
  std::array<Place, DigitCount> m_Places{};
};
} // namespace itk::ocl

#endif
