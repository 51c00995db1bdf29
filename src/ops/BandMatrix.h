// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_BandMatrix_h
#define OclImaging_ops_BandMatrix_h

#include "itkOclKernel.h"

/** \file
 * A linear map along one axis of an image, in which each output pixel depends on a run of input pixels. */

namespace itk::ocl
{
struct BandRow
{
  std::int64_t       firstColumn{};
  std::vector<float> weights;
};

using BandMatrix = std::vector<BandRow>;

BandMatrix
Transpose(const BandMatrix & matrix, std::int64_t columnCount);

/** The product of a matrix and each line of a volume, ready to run any number of times. */
class AxisProduct
{
public:
  /** The volumes differ only along the axis, where the input has a pixel for each column and the output for each row.
   */
  AxisProduct(Job & job, const BandMatrix & matrix, unsigned int axis, const Volume & input, const Volume & output);

  void
  Run();

private:
  Kernel       m_Kernel;
  std::int64_t m_Count;
  std::int64_t m_LongestRow{ 1 };
};
} // namespace itk::ocl

#endif
