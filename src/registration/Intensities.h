// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Intensities_h
#define OclImaging_registration_Intensities_h

#include "detail/itkOclStatisticsOps.h"
#include "registration/LevelImage.h"

namespace itk::ocl::reg
{
constexpr ValueRange NoValue{ 1, 0 };

/** An image's values inside a mask, after any further passes. They are measured without being stored. */
class Intensities
{
public:
  struct Range : ValueRange
  {
    /** What a mask leaves out counts as NaN. */
    bool isAllFinite{};
  };

  /** A null mask is none. */
  Intensities(ImageCache & cache, const RegistrationImage & image, const RegistrationImage * mask);

  /** That of a pass which gives floats. */
  Layout
  GetLayout() const
  {
    return m_Image->GetLayout().With(ScalarType::Float32);
  }

  Intensities
  After(const Passes & passes) const;

  /** If there is no value, its least is above its most. */
  Range
  FindRange() const;

  /** As ComputeHistogram() does. */
  std::vector<std::uint64_t>
  Count(const std::vector<double> & edges) const;

  /** Each pixel weighs as much as it lies above the level, or else below it. */
  Moments
  WeighExcess(double level, bool isAbove) const;

private:
  ImageCache *              m_Cache;
  const RegistrationImage * m_Image;
  Passes                    m_Passes;
};

/** Such as "from 0 to 255". */
std::string
DescribeRange(const ValueRange & range);

/** Limits each pixel outside `kept` to the range of those of its neighbours in the slice that lie in `usable`. If there
 * are none, it becomes `fallback`. */
Pass
LimitToNeighbours(const Layout & image, const ValueRange & kept, const ValueRange & usable, double fallback);
} // namespace itk::ocl::reg

#endif
