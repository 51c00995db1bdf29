// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_transforms_Linear_h
#define OclImaging_registration_transforms_Linear_h

#include "registration/TransformModel.h"

namespace itk::ocl::reg
{
struct LinearOptions
{
  /** How the centre of each image is found. Translations and affine transforms heed the first masks in that. */
  enum class CentreMethod : std::uint8_t
  {
    Geometrical,
    Gravity,
    Origins, ///< The moving image's middle, and the point that lies as far from the fixed image's origin.
    Top      ///< As the first, but the shift aligns the highest faces of the boxes round two volumes.
  };

  CentreMethod centreMethod{ CentreMethod::Geometrical };
  /** With it, pixels that reach it weigh 1 in the centre of gravity, and the rest 0. */
  std::optional<double> gravityThreshold{};
  /** Whether to start with the shift between the two centres. It does nothing after an initial transform. */
  bool alignsCentres{ true };
  /** Physical. By default it is the fixed image's centre. */
  std::optional<Coordinates> centreOfRotation{};

  bool estimatesScales{ true };
  /** Otherwise there is one for each parameter, or one for all that are not shifts, or none. A similarity takes any
   * number, for its first parameters. */
  std::vector<double> scales{};

  /** One for each parameter, or none. Each that is above 0 takes the place of an estimated scale. */
  std::vector<double> knownScales{};
};

enum class ParameterRole : std::uint8_t
{
  Shift,
  Rotation, ///< Or a matrix's entry off the diagonal.
  Diagonal,
  UniformScale
};

/** What sets a linear transform apart. */
struct LinearKind
{
  /** A unit for Linear.cl. */
  const char *               source;
  std::vector<ParameterRole> roles;
  bool                       centresOnMasks;
  Defines                    defines{};
};

std::unique_ptr<TransformModel>
MakeLinearModel(const TransformContext & context, const LinearOptions & options, LinearKind kind);

OclImaging_EXPORT TransformFactory
TranslationTransform(const LinearOptions & options);

/** In 3D, a point is rotated about y, x and z, or else about x, y and z. */
OclImaging_EXPORT TransformFactory
EulerTransform(const LinearOptions & options, bool rotatesAboutXFirst = false);

OclImaging_EXPORT TransformFactory
SimilarityTransform(const LinearOptions & options);

OclImaging_EXPORT TransformFactory
AffineTransform(const LinearOptions & options);

/** An affine transform whose parameters are angles, shears, scales and a shift. */
OclImaging_EXPORT TransformFactory
AffineDtiTransform(const LinearOptions & options);

/** An affine transform whose parameters are its matrix's logarithm and a shift. */
OclImaging_EXPORT TransformFactory
AffineLogTransform(const LinearOptions & options);
} // namespace itk::ocl::reg

#endif
