// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_PositionTables_h
#define OclImaging_mapping_PositionTables_h

#include "mapping/Chain.h"
#include "mapping/TieRules.h"

#include <optional>

/** \file
 * The positions that a kernel starts from: tables of affine terms, or positions mapped on the host. */

namespace itk::ocl
{
/** A grid in which a kernel needs a position for each output pixel. */
struct Target
{
  /** Leads to the grid's continuous index. */
  Route        route;
  unsigned int dimension{};
  /** The index that the kernel calls 0. */
  Coordinates corner{};
  TieRule     ties;
};

/** The affine part of the way to each target, as the tables that Mapping.cl adds up. */
class PositionTables
{
public:
  PositionTables(const Grid & output, std::vector<Target> targets);
  PositionTables(const PositionTables &) = delete;
  PositionTables &
  operator=(const PositionTables &) = delete;

  /** Whether the region's terms fit the fixed-point numbers of a float program. */
  bool
  FitsFixedPoint(const Region & region) const;

  /** Whether the target's other coordinates stay the same along this axis of the output. */
  bool
  IsAlignedWith(std::size_t target, unsigned int axis) const;

  /** The planes of the region that lie on ties which no table can settle, because round-off varies within them. */
  std::vector<Region>
  FindUnsettledPlanes(const Region & region) const;

  Volume
  Send(Job & job, const Region & block, ScalarType real) const;

  /** In place of the tables of one target in fixed point: for each coordinate, its slope along each axis and its value
   * at the block's first pixel. */
  using Slopes = std::array<std::array<std::int64_t, MaximumDimension + 1>, MaximumDimension>;

  /** Empty where multiples of the slopes would not place the pixels as well as the tables do. */
  std::optional<Slopes>
  FindSlopes(const Region & block) const;

private:
  /** One coordinate of one target. */
  struct Row
  {
    const Target * target;
    unsigned int   axis;
    Coordinates    slopes;
    double         offset;
    /** The output axis whose terms include the constant. */
    unsigned int carrier;
    /** Whether the carrier's terms are the positions themselves. */
    bool isAligned;

    double
    At(const Extent & pixel) const;
    bool
    IsNearTie(double position, double window) const;
    /** Whether the row needs a table to land on pixels or on the right side of ties. */
    bool
    NeedsTable(const Region & block) const;
  };

  static void
  AppendTerms(const Row & row, const Region & block, std::vector<double> & terms);

  std::vector<Target> m_Targets;
  std::vector<Row>    m_Rows;
};

/** Maps every pixel of the block on the host, with all threads. */
Volume
SendHostPositions(Job & job, const Region & block, const LineMap & mapLine, const Target & target, ScalarType real);
} // namespace itk::ocl

#endif
