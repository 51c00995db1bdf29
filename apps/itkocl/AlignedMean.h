// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_AlignedMean_h
#define apps_itkocl_AlignedMean_h

#include "io/AnyImage.h"

#include "detail/itkOclDenseRegistration.h"

namespace itk::ocl::apps
{
/** The mean of images that were registered to one grid. It is on the host, and takes one image at a time. */
class AlignedMean
{
public:
  AlignedMean(io::AnyGrid grid, const io::PixelFormat & format);

  /** Each image counts alike, however bright it is, and only where it reaches. */
  void
  Add(const io::AnyImage & moving, const DenseResult & result);

  /** In float, and as bright as the images are on average. */
  io::AnyImage
  GetImage() const;

  /** What surrounds the subject, for each channel. */
  std::vector<double>
  GetBackground() const;

private:
  struct Channel
  {
    std::vector<float> sums;
    std::vector<float> counts;
    double             contrasts{};
    double             backgrounds{};
  };

  io::AnyGrid          m_Grid;
  std::vector<Channel> m_Channels;
  double               m_Count{};
};
} // namespace itk::ocl::apps

#endif
