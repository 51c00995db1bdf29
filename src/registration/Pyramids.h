// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Pyramids_h
#define OclImaging_registration_Pyramids_h

#include "itkOclPass.h"
#include "registration/Inputs.h"
#include "registration/Options.h"

#include <tuple>

/** \file
 * From a pyramid's name and schedules to the passes that make one of its levels. */

namespace itk::ocl::reg
{
/** Smooths, and then keeps one pixel for each cell of the factors' size. */
struct Coarsening
{
  Extent      factors{ 1, 1, 1, 1 };
  Coordinates sigmas{};     ///< In pixels.
  bool        isDiscrete{}; ///< Otherwise the Gaussian is recursive.
  bool        picks{};      ///< Otherwise it interpolates at the cell's centre.

  bool
  operator==(const Coarsening & other) const
  {
    return std::tie(factors, sigmas, isDiscrete, picks) ==
           std::tie(other.factors, other.sigmas, other.isDiscrete, other.picks);
  }
};

struct PyramidLevel
{
  std::vector<Coarsening> steps;
  /** The level's row of the schedule, which also decides how far a mask is eroded. */
  Extent schedule{};
  bool   isMadeOnHost{};
};

/** `side` is Fixed or Moving, and `number` the metric's. The options are at the level. */
PyramidLevel
ReadPyramidLevel(const Options & options, const std::string & side, std::size_t number, const InputImage & image);

int
ReadLevelCount(const Options & options);

/** Where the pixels that the steps keep truly lie. */
Grid
GridAfter(const Grid & grid, const std::vector<Coarsening> & steps);

/** The passes give float pixels. There are none if those would be the input's. */
Passes
PassesOf(const Layout & input, const std::vector<Coarsening> & steps);

/** The same by ITK's own recursive Gaussian, for a single step. */
std::vector<float>
CoarsenOnHost(const InputImage & image, const Coarsening & step);
} // namespace itk::ocl::reg

#endif
