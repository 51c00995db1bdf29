// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_TransformModel_h
#define OclImaging_registration_TransformModel_h

#include "itkOclKernel.h"
#include "registration/Registration.h"

namespace itk::ocl::reg
{


/** The host's half of a transform. Linear.cl and BSpline.cl say what the other half must define.
 *
 * `values` are the parameters as the device holds them: 0 at the start, and padded to a multiple of four. */
class TransformModel
{
public:
  struct Shape
  {
    Affine       pointToFrame;
    Coordinates  shift{}; ///< What the transform adds while all values are 0.
    Extent       nodeCounts{};
    double       reach{ 1 }; ///< About the most that a value's change of 1 moves a point.
    std::int64_t parameterCount{};
    std::int64_t valueCount{};
  };

  virtual ~TransformModel() = default;

  virtual std::string
  GetSource() const = 0;
  virtual Defines
  GetDefines() const = 0;
  virtual Shape
  GetShape(int level) const = 0;

  /** elastix's Scales, which are 0 for padding. Empty if they are to be estimated. */
  virtual std::vector<double>
  GetScales(int level) const = 0;

  /** The same transform as the level before ended with. */
  virtual std::vector<float>
  CarryTo(int level, const std::vector<float> & values) const = 0;

  virtual TransformEntries
  Describe(int level, const std::vector<float> & values) const = 0;
};

/** Whether the displacement is found at the fixed point, and not where the initial transform takes it. */
bool
AddsToInitial(const Options & options);

std::unique_ptr<TransformModel>
ReadTransformModel(const Options & options, const Inputs & inputs);

/** The units of that table. */
using ModelReader = std::unique_ptr<TransformModel>(const Options & options, const Inputs & inputs);
ModelReader ReadAffine, ReadBSpline, ReadEuler, ReadSimilarity, ReadTranslation;
} // namespace itk::ocl::reg

#endif
