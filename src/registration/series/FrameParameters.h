// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_series_FrameParameters_h
#define OclImaging_registration_series_FrameParameters_h

#include "registration/Launcher.h"
#include "registration/SharedTypes.h"
#include "registration/TransformModel.h"

namespace itk::ocl::reg
{
/** The FrameWeights of each frame. An image that is no series is one frame. */
Volume
SendFrameWeights(const Launcher & launcher, const TransformModel::Shape & shape, int frameCount);

/** The parameters of each frame of a series, and the sums of a term's derivative with respect to them. */
class FrameParameters
{
public:
  /** `parameters` are those at the nodes in time. */
  FrameParameters(const Launcher &              launcher,
                  const TransformModel::Shape & shape,
                  int                           frameCount,
                  const Volume &                parameters);

  static std::uint64_t
  CountBytes(const TransformModel::Shape & shape, int frameCount);

  const Volume &
  GetValues() const
  {
    return m_Values;
  }

  const Volume &
  GetSums() const
  {
    return m_Sums;
  }

  /** Brings the values up to date with the nodes. */
  void
  Interpolate();

  /** Moves the frames' sums to those of the term, of which there is one copy. Without their mean over the nodes, a step
   * leaves the mean of the nodes' parameters as it is. */
  void
  Gather(const Volume & sums, int term, bool subtractsMean);

private:
  const Launcher &      m_Launcher;
  SeriesLayout          m_Layout;
  Volume                m_Weights;
  Volume                m_Values;
  Volume                m_Sums;
  std::optional<Kernel> m_Interpolate; ///< A stack needs none.
  Kernel                m_Gather;
};
} // namespace itk::ocl::reg

#endif
