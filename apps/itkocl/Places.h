// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_Places_h
#define apps_itkocl_Places_h

#include "detail/itkOclGeometry.h"

#include <string>

namespace itk::ocl::apps
{
/** Sums up the points at which something was found, each with a size. */
struct Places
{
  std::size_t Count{};
  double      Sum{};
  double      Largest{};
  Coordinates WorstPoint{}; ///< That of the largest size.
  Coordinates Low{};
  Coordinates High{};

  void
  Add(const Coordinates & point, double size);

  bool
  BoxContains(const Coordinates & point) const;

  /** "x 1 to 5, y -2 to 0". */
  std::string
  DescribeBox(unsigned int dimension) const;
};

/** "(1, -2)". */
std::string
FormatPoint(const Coordinates & point, unsigned int dimension);

double
DistanceBetween(const Coordinates & one, const Coordinates & other);
} // namespace itk::ocl::apps

#endif
