// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_MotionSeries_h
#define apps_itkocl_MotionSeries_h

#include "io/AnyImage.h"
#include "registration/motion/Motion.h"

namespace itk::ocl::apps
{
/** An image whose last axis is time: a 4D one, or a 3D one whose frames are then 2D. */
class MotionSeries
{
public:
  /** Throws unless it has several frames. */
  explicit MotionSeries(const std::string & file);

  const io::AnyImage &
  GetImage() const
  {
    return m_Image;
  }

  const io::AnyGrid &
  GetFrameGrid() const
  {
    return m_FrameGrid;
  }

  std::size_t
  CountFrames() const
  {
    return m_FrameCount;
  }

  /** Of an image on this one's grid, whose pixels it shares. */
  io::AnyImage
  FrameIn(const io::AnyImage & series, std::size_t frame) const;

  /** The mean of the channels, in float, finite and without hot pixels. */
  const io::AnyImage &
  GetBrightness() const
  {
    return m_Brightness;
  }

  /** It refers to the brightness. */
  motion::Series
  Describe() const;

private:
  io::AnyImage m_Image;
  io::AnyGrid  m_FrameGrid;
  std::size_t  m_FrameCount{};
  io::AnyImage m_Brightness;
};
} // namespace itk::ocl::apps

#endif
