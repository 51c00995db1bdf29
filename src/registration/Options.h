// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Options_h
#define OclImaging_registration_Options_h

#include "registration/Metric.h"
#include "registration/Optimizer.h"
#include "registration/Pyramids.h"
#include "registration/TransformModel.h"

/** \file
 * All that a stage of a registration can be told. A stage optimizes one transform, level by level from coarse to fine.
 * At each level the cost is a weighted sum of terms, each of which is a metric on a pair of images. */

namespace itk::ocl::reg
{
constexpr int MostLevels = 24;
constexpr int MostTerms = 256;
constexpr int HighestSplineOrder = 5;

/** Where a term reads the fixed image. With a mask, random samples are drawn from the parts that the mask reaches. */
struct SamplerOptions
{
  enum class Kind : std::uint8_t
  {
    RandomPixels,
    RandomCoordinates,
    Lattice
  };

  Kind   kind{ Kind::RandomCoordinates };
  int    count{ 2048 }; ///< Of random samples. Unless the metric compares them, the frames of a series share these out.
  Extent steps{ 1, 1, 1, 1 }; ///< Of the lattice, in pixels.
  /** The physical sides of a random box, to which an iteration's random coordinates are confined. */
  std::optional<Coordinates> regionSize{};
};

/** How a term sees the fixed or the moving image. */
struct ImageOptions
{
  PyramidOptions pyramid{};
  /** Of the interpolation: 0 is the nearest neighbour, and 1 is linear. */
  unsigned int splineOrder{ 1 };
  /** Whether the pixels lose their fractions, before and after the pyramid. */
  bool truncates{};
  /** Far enough that the pyramid's smoothing reads nothing outside the mask. */
  bool erodesMask{};
};

struct TermOptions
{
  Metric         metric;
  double         weight{ 1 };
  SamplerOptions sampler{};
  ImageOptions   fixed{};
  ImageOptions   moving{};
  /** An iteration takes no step unless this share of the samples lands in the moving image and its mask. */
  double leastValidShare{ 0.25 };
  /** Factors of the moving image's gradient, along the physical axes or else along the image's. */
  Coordinates gradientScales{ 1, 1, 1, 1 };
  bool        scalesAlongImageAxes{};

  /** For a series: whether the derivative loses its mean over time, so that the frames meet in their middle. */
  bool keepsMeanTransform{};
};

struct LevelOptions
{
  std::vector<TermOptions> terms;
  Optimizer                optimizer;
  /** How many iterations in a row may have too few valid samples. */
  int mostInvalidIterations{};
};

struct StageOptions
{
  TransformFactory          transform;
  std::vector<LevelOptions> levels;

  /** None, or one for each frame. An image that is no series is one frame. */
  std::vector<TransformTree> initial{};
  /** Whether the displacement is found at the fixed point, and not where the initial transform takes it. */
  bool addsToInitial{};

  /** Whether each term's weight is multiplied by the length of the first term's gradient, over that of its own. */
  bool hasRelativeWeights{};
  /** Whether each iteration reports the length of each term's own gradient. */
  bool measuresTerms{};

  /** Whether a launch takes many iterations, where it can. The result is the same. Fusing.h has the default. */
  std::optional<bool> fusesIterations{};

  /** These two decide the random numbers. Give each stage of a registration another number. */
  std::uint32_t seed{};
  std::uint32_t number{};
};
} // namespace itk::ocl::reg

#endif
