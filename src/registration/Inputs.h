// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Inputs_h
#define OclImaging_registration_Inputs_h

#include "detail/itkOclRegistrationImage.h"

#include <string>
#include <vector>

/** \file
 * What a registration works on, and its geometry. */

namespace itk::ocl::reg
{
/** Where a series has its frames in a region, and their values in a list of one for each axis. */
constexpr unsigned int FrameAxis = MaximumDimension - 1;

struct Inputs
{
  /** ImageOfTerm() and MaskOfTerm() say which of them a term takes. */
  std::vector<RegistrationImage> fixed;
  std::vector<RegistrationImage> moving;
  std::vector<RegistrationImage> fixedMasks{};
  std::vector<RegistrationImage> movingMasks{};

  /** Physical. */
  std::vector<Coordinates> fixedPoints{};
  std::vector<Coordinates> movingPoints{};

  /** Whether hot and cold pixels are read as their neighbours. */
  bool replacesOutliers{ true };

  /** For a penalty on deformation, each with a name. */
  std::vector<RegistrationImage> rigidities{};
  std::vector<std::string>       rigidityNames{};

  unsigned int
  GetDimension() const
  {
    return fixed.front().dimension;
  }

  /** Above 1, the images are series. */
  int
  CountFrames() const
  {
    return static_cast<int>(fixed.front().CountFrames());
  }
};

/** Image n or, if there are fewer, the first. */
OclImaging_EXPORT const RegistrationImage &
ImageOfTerm(const std::vector<RegistrationImage> & images, std::size_t term);

/** Mask n, or null if there are fewer. But the one mask of one image serves every term. */
OclImaging_EXPORT const RegistrationImage *
MaskOfTerm(const std::vector<RegistrationImage> & images,
           const std::vector<RegistrationImage> & masks,
           std::size_t                            term);

/** The masks of the terms that take the image of that number. A term without a mask gives null. */
std::vector<const RegistrationImage *>
MasksOfImage(const std::vector<RegistrationImage> & images,
             const std::vector<RegistrationImage> & masks,
             std::size_t                            image);

/** For messages: "the fixed image" or, of several, "fixed image 1". The image must be one of the inputs. */
OclImaging_EXPORT std::string
                  NameOf(const Inputs & inputs, const RegistrationImage & image);

/** Throws unless there are images, and they and the masks have pixels and are all 2D or all 3D. Each must have
 * as many frames as the first, though a mask may have one for all. */
OclImaging_EXPORT void
RequireUsable(const Inputs & inputs);

/** The same images, each with its first pixel at index 0, which is what the rest of the engine expects. */
Inputs
WithFirstIndexZero(Inputs inputs);

OclImaging_EXPORT Coordinates
IndexOfPixel(const Extent & size, std::int64_t pixel);

/** Those of space and then, for a series, FrameAxis. */
OclImaging_EXPORT std::vector<unsigned int>
                  ListAxes(const RegistrationImage & image);

/** That of one frame, if it is the grid of a series. */
Grid
FrameGridOf(Grid grid);

/** The grid of the given size whose index i lies at the index i * step + offset of another. */
Grid
SubGrid(const Grid & grid, const Extent & size, const Coordinates & step, const Coordinates & offset);

/** The length of each of a map's columns. Of a grid's indexToPoint, that is the spacing. */
OclImaging_EXPORT Coordinates
LengthsOfColumns(const Affine & map);

OclImaging_EXPORT double
DistanceBetween(const Coordinates & one, const Coordinates & other);

/** The distance between opposite corners, outside the pixels. */
double
DiameterOf(const Grid & grid);

/** The least box along the other space's axes that holds the image of a box. A box is its two extreme corners. */
OclImaging_EXPORT std::array<Coordinates, 2>
                  MapBox(const Affine & map, const std::array<Coordinates, 2> & box);

/** Such as "(0, 2.5)". */
std::string
DescribePoint(const Coordinates & point, unsigned int dimension);

/** Such as "(0, 0) to (180, 216)": the box that holds the pixels' centres. */
std::string
DescribeBounds(const Grid & grid, unsigned int dimension);
} // namespace itk::ocl::reg

#endif
