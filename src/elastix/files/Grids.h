// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_Grids_h
#define src_elastix_Grids_h

#include "itkOclParameterMap.h"

namespace itk::ocl::elx
{
/** The pixels of an image, or the control points of a B-spline. Both ways of making one check it. */
struct GridDescription
{
  /** Reads Size, Index, Spacing, Origin and Direction, each after `prefix`. Without a size, the grid is empty. */
  static GridDescription
  FromKeys(const OclParameterMap & map, const std::string & prefix, unsigned int dimension);

  /** From the layout of ITK's transforms. Throws std::invalid_argument. */
  static GridDescription
  FromFixedParameters(const std::vector<double> & fixed, unsigned int dimension);

  /** That layout has no start index, so the origin moves to the first point. */
  std::vector<double>
  ToFixedParameters() const;

  std::uint64_t
  CountPoints() const;

  std::vector<double> Size;
  std::vector<double> Start;
  std::vector<double> Spacing;
  std::vector<double> Origin;
  std::vector<double> Direction; ///< Row by row, as in ITK. elastix writes it column by column.
};
} // namespace itk::ocl::elx

#endif
