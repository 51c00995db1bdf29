// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_PositionTables_h
#define OclImaging_ops_PositionTables_h

#include "itkOclResampleOps.h"

namespace itk::ocl
{
/** An affine map from output indices to positions in a buffer, as the tables that Position.cl adds up. */
class PositionTables
{
public:
  PositionTables(const Mapping & mapping, const Layout & input);

  /** Whether the region's terms fit the fixed-point numbers of a float program. */
  bool
  FitsFixedPoint(const Region & region) const;

  Volume
  Send(Job & job, const Region & block, ScalarType real) const;

private:
  /** Appends the terms of one input axis. */
  void
  AppendRow(unsigned int axis, const Region & block, std::vector<double> & terms) const;

  /** Where round-off decides which pixel is nearest, takes the stock filter's side. */
  double
  BreakTie(double position, unsigned int axis, const Extent & outputIndex) const;

  const Mapping & m_Mapping;
  Layout          m_Input;
  Affine          m_Map;
};
} // namespace itk::ocl

#endif
