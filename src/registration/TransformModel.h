// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_TransformModel_h
#define OclImaging_registration_TransformModel_h

#include "detail/itkOclTransformTree.h"
#include "itkOclKernel.h"
#include "registration/Inputs.h"
#include "registration/series/TimeNodes.h"

#include <optional>

namespace itk::ocl::reg
{
class ImageCache;

/** The transform that a stage has found, without its initial transform. */
struct TransformResult
{
  /** In the order of ITK's class for that transform. */
  std::vector<double> parameters;
  /** Of a linear transform that is not a translation. */
  std::optional<Coordinates> centre{};
  /** Of a B-spline. */
  std::optional<Grid> controlPoints{};

  /** Of a kernel spline: the coordinates of the points that it takes to its parameters. */
  std::vector<double> landmarks{};

  /** Of a series, in frames. The parameters are then those of each node in turn. */
  std::optional<TimeNodes> time{};
};

/** The host's half of a transform. Linear.cl and BSpline.cl say what the other half must define.
 *
 * `values` are the parameters as the device holds them: 0 at the start, and padded to a multiple of four. */
class TransformModel
{
public:
  struct Shape
  {
    Affine       toTransformSpace;
    Coordinates  shift{}; ///< What the transform adds while all values are 0.
    Extent       nodeCounts{};
    double       reach{ 1 }; ///< About the most that a value's change of 1 moves a point.
    std::int64_t parameterCount{};
    std::int64_t valueCount{};

    /** Of a B-spline. */
    std::optional<Grid> controlPoints{};
    int                 order{};

    /** Of a series. The counts above are then those of all its nodes in time. */
    std::optional<TimeNodes> time{};

    /** Whether the kernel gives the derivatives with respect to position. */
    bool hasSlopes{ true };

    /** At least the length of GetConstants(). */
    std::int64_t constantCount{};

    int
    CountTimeNodes() const
    {
      return time ? time->count : 1;
    }

    std::int64_t
    CountFrameValues() const
    {
      return valueCount / this->CountTimeNodes();
    }

    /** Where one of a result's parameters lies among the values. */
    std::int64_t
    PlaceOf(std::int64_t parameter) const
    {
      const std::int64_t nodes = controlPoints ? controlPoints->region.PixelCount() : 0;
      const std::int64_t perFrame = parameterCount / this->CountTimeNodes();
      const std::int64_t own = parameter % perFrame;
      return parameter / perFrame * this->CountFrameValues() + (controlPoints ? 4 * (own % nodes) + own / nodes : own);
    }
  };

  virtual ~TransformModel() = default;

  /** Reads what it needs of the pixels. Until then, only the counts of its shapes are known. */
  virtual void
  Initialize(ImageCache &)
  {}

  virtual std::string
  GetSource() const = 0;
  virtual Defines
  GetDefines() const = 0;
  /** Numbers that the kernel finds after the values. */
  virtual std::vector<float>
  GetConstants() const
  {
    return {};
  }

  virtual Shape
  GetShape(int level) const = 0;

  /** For each value of a frame, the square of how far it moves a point; 0 for padding. Empty if they are to be
   * estimated. */
  virtual std::vector<double>
  GetScales(int level) const = 0;

  /** Puts the scales that are known in the places of estimated ones. */
  virtual void
  OverrideScales(std::vector<double> &) const
  {}

  /** The same transform as the level before ended with. */
  virtual std::vector<float>
  CarryTo(int level, const std::vector<float> & values) const = 0;

  virtual TransformResult
  GetResult(int level, const std::vector<float> & values) const = 0;
};

struct TransformContext
{
  const Inputs & inputs;
  std::size_t    levelCount;
  bool           hasInitial;
  /** The initial transform of each frame if its result is this transform's input, and otherwise none. */
  std::vector<const TransformTree *> before;
};

/** A function in transforms/ makes it. */
using TransformFactory = std::function<std::unique_ptr<TransformModel>(const TransformContext &)>;
} // namespace itk::ocl::reg

#endif
