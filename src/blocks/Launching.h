// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_blocks_Launching_h
#define OclImaging_blocks_Launching_h

#include "itkOclKernel.h"

#include <initializer_list>

/** \file
 * What the operations share: specialising a program, and cutting work into launches short enough for a
 * display's watchdog. A cost is a rough count of arithmetic operations. */

namespace itk::ocl
{
/** Within every device's limit on the groups along an axis. */
constexpr std::int64_t LongestBlockSide = 65535;

/** A quarter of a second on a small integrated GPU. */
constexpr std::int64_t MostCostPerLaunch = std::int64_t{ 1 } << 34;

constexpr bool
IsSignedInteger(ScalarType type)
{
  return type == ScalarType::Int8 || type == ScalarType::Int16 || type == ScalarType::Int32 ||
         type == ScalarType::Int64;
}

constexpr std::int64_t
DivideUp(std::int64_t amount, std::int64_t divisor)
{
  return (amount + divisor - 1) / divisor;
}

/** Double where float cannot meet the tolerance, or where it is preferred and the device has it. */
ScalarType
ChooseReal(const Job & job, ScalarType input, ScalarType output, bool preferDouble = false);

/** Refuses double on a device without it. */
void
RequireScalarType(const Job & job, const Layout & image);

/** The defines that Pixel.cl needs. Refuses double on a device without it.
 * Offsets will also reach into any other buffer of up to otherScalars. */
Defines
PixelDefines(const Job &    job,
             const Layout & input,
             const Layout & output,
             ScalarType     real,
             std::int64_t   otherScalars = 0);

/** Pixel.cl, followed by the given sources. */
std::string
ProgramSource(std::initializer_list<const char *> sources);

/** Numbers for a kernel to read, in the given floating type. */
Volume
SendReals(Job & job, const std::vector<double> & values, ScalarType real);

/** Sets each byte of a line of Int64 to 0. */
void
ClearWords(Job & job, const Volume & words);

/** Holds the place of the first argument of a kernel for LaunchItems(). */
constexpr cl_long FirstItem = 0;

/** Runs the kernel over at least itemCount items of a one-dimensional range. Its first argument is the number of the
 * launch's first item, because some drivers keep a global offset in 32 bits. */
void
LaunchItems(Kernel & kernel, std::int64_t itemCount, std::size_t groupSize, std::int64_t costPerItem);

/** Cuts the region into blocks of one launch each. */
std::vector<Region>
SplitIntoBlocks(const Region & region, std::int64_t costPerPixel, std::int64_t mostPixels = INT64_MAX);

constexpr std::int64_t UsualBoxGroup = 256;

/** Runs the kernel over a box of items, in the arrangement that PixelOfItem() undoes. A group spreads along x and one
 * more axis, which may be z only if there is no t and the kernel checks z. */
void
LaunchBox(Kernel &       kernel,
          const Extent & items,
          std::int64_t   groupWidth = 32,
          unsigned int   groupAxis = 1,
          std::int64_t   mostItems = UsualBoxGroup);

/** The distances between pixels that lie the given steps apart. */
cl_long4
StridesOf(const Layout & layout, const Extent & steps = { 1, 1, 1, 1 });

cl_int4
ToInt4(const Extent & values);
} // namespace itk::ocl

#endif
