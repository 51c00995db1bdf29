// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ValueSummary_h
#define src_io_ValueSummary_h

#include "io/AnyImage.h"

#include <limits>

namespace itk::ocl::io
{
/** What the values of an image need of a pixel type. All but HasNonFinite are about the finite values. */
struct ValueSummary
{
  /** Does not look at integers if `resultType` holds all of their type. */
  static ValueSummary
  Of(const AnyImage & image, ScalarType resultType);

  /** Takes in another part of the image. */
  void
  Add(const ValueSummary & other);

  /** Whether the type spans them. If `areLabels`, it must also keep whole numbers apart. */
  bool
  Fits(ScalarType type, bool areLabels) const;

  double Least{ std::numeric_limits<double>::infinity() };
  double Greatest{ -std::numeric_limits<double>::infinity() };
  bool   HasFractions{};
  bool   HasNonFinite{};
};

/** "'a.mha' has values from -5 to 300, which do not fit uint8". */
std::string
DescribeMisfit(const ValueSummary & values, const std::string & imageName, ScalarType type);

/** Warns of values that are not finite, and of those that the result's type loses. `typeSetting` names the option or
 * key that chooses the type. */
void
WarnOfLostValues(const ValueSummary & values,
                 const std::string &  imageName,
                 ScalarType           resultType,
                 bool                 areLabels,
                 const std::string &  typeSetting);

/** The same for the value that a result has outside its input. */
void
WarnOfLostDefault(double value, const std::string & valueSetting, ScalarType resultType);
} // namespace itk::ocl::io

#endif
