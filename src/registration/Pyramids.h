// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Pyramids_h
#define OclImaging_registration_Pyramids_h

#include "itkOclPass.h"
#include "registration/Inputs.h"

#include <tuple>

/** \file
 * From a pyramid's kind and schedules to the passes that make one of its levels. */

namespace itk::ocl::reg
{
struct PyramidOptions
{
  enum class Kind : std::uint8_t
  {
    Smoothing, ///< A recursive Gaussian, and no shrinking.
    Shrinking, ///< No smoothing.
    Recursive, ///< A discrete Gaussian. Each level comes from the next finer one, if the factors divide.
    Generic    ///< A recursive Gaussian, with a schedule of its own.
  };

  Kind kind{ Kind::Smoothing };

  /** A row for each level. If there are none, the factors halve from level to level, and end at 1. */
  std::vector<Extent> factors{};

  /** These are for the generic pyramid alone. The sigmas are physical; without them, they are half the factors,
   * or 0 if no level shrinks. */
  std::vector<Coordinates> sigmas{};
  bool                     picksPixels{};
  bool                     isMadeOnHost{};
};

/** Smooths, and then keeps one pixel for each cell of the factors' size. */
struct PyramidStep
{
  Extent      factors{ 1, 1, 1, 1 };
  Coordinates sigmas{};     ///< In pixels.
  bool        isDiscrete{}; ///< Otherwise the Gaussian is recursive.
  bool        picks{};      ///< Otherwise it interpolates at the cell's centre.

  bool
  operator==(const PyramidStep & other) const
  {
    return std::tie(factors, sigmas, isDiscrete, picks) ==
           std::tie(other.factors, other.sigmas, other.isDiscrete, other.picks);
  }
};

struct PyramidLevel
{
  PyramidLevel(const PyramidOptions &    options,
               std::size_t               level,
               std::size_t               levelCount,
               const RegistrationImage & image);

  std::vector<PyramidStep> steps;
  /** The level's row of the schedule, which also decides how far a mask is eroded. */
  Extent factors{};
  bool   isMadeOnHost{};
};

/** Where the pixels that the steps keep truly lie. */
Grid
GridAfter(const Grid & grid, const std::vector<PyramidStep> & steps);

/** The passes give float pixels. There are none if those would be the input's. */
Passes
PassesOf(const Layout & input, const std::vector<PyramidStep> & steps);

/** The same by ITK's own recursive Gaussian, for a single step. */
std::vector<float>
RunStepOnHost(const RegistrationImage & image, const PyramidStep & step);
} // namespace itk::ocl::reg

#endif
