// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_io_SeriesTransformix_h
#define OclImaging_io_SeriesTransformix_h

#include "detail/itkOclSeries.h"
#include "io/AnyTransformix.h"

namespace itk::ocl::io
{
/** What AnyTransformix does for an OclSeriesTransform, which is the same for each frame. The frames lie along the last
 * axis of that transform, also where that is the third. */
class SeriesTransformix
{
public:
  SeriesTransformix(const OclAnyTransform & transform,
                    AnyGrid                 output,
                    OclParameterMap         settings,
                    bool                    usesDirectionCosines);

  const AnyGrid &
  GetOutputGrid() const
  {
    return m_Output;
  }

  OclAnyTransform::Pointer
  GetPhysicalTransform(const AnyGrid & moving) const;

  AnyImage
  ResampleImage(const AnyImage &                       moving,
                ScalarType                             resultType,
                const AnyTransformix::FilterCallback & callback,
                bool                                   hasNonFinite) const;

  /** Throws for the Jacobian's matrix. */
  AnyImage
  Sample(TransformQuantity quantity, const AnyTransformix::FilterCallback & callback) const;

private:
  /** That of one frame, as the transform sees it. `name` is for messages. */
  AnyGrid
  ToWorkingFrame(AnyGrid series, const std::string & name) const;

  /** Joins what the function makes of each frame. Components that a frame lacks are 0. */
  AnyImage
  MakeFrames(const PixelFormat &                                                        format,
             const std::function<AnyImage(const AnyTransformix &, std::size_t frame)> & make) const;

  OclAnyTransform::ConstPointer m_Transform;
  AnyGrid                       m_Output;
  OclParameterMap               m_Settings;
  bool                          m_UsesDirectionCosines;
};
} // namespace itk::ocl::io

#endif
