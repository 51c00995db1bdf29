// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSeries_h
#define itkOclSeries_h

#include "detail/itkOclFinalInterpolation.h"
#include "detail/itkOclRegistrationImage.h"
#include "itkOclTransformFile.h"

/** \file
 * Series as elastix sees them: images and transforms whose last axis is time. A dimension here counts that axis. */

namespace itk::ocl::elx
{
/** Gives the transform of space at a physical time. Many threads may call it at once. */
using TransformAtTime = std::function<OclAnyTransform::Pointer(double time)>;

/** An OclSeriesTransform, which remembers the transforms that it has been given. */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
                         MakeSeriesTransform(TransformAtTime frames, unsigned int dimension);

/** Empty unless the transform is an OclSeriesTransform, alone or as all of a composite. */
OclImagingElastix_EXPORT TransformAtTime
FramesOf(const OclAnyTransform & transform);

/** A series' grid, taken apart. */
struct OclImagingElastix_EXPORT SeriesGrid
{
  /** Throws if the direction mixes time with space. `name` is for that message. */
  SeriesGrid(const Grid & grid, unsigned int dimension, const std::string & name);

  double
  GetTime(double frameNumber) const
  {
    return start + frameNumber * interval;
  }

  /** The reverse of the constructor. */
  Grid
  Join() const;

  Grid         frame;
  unsigned int timeAxis;
  std::int64_t count;
  double       start;
  double       interval;
};

/** Throws unless a moving series has a frame for each of the result's, which are paired by their numbers. */
OclImagingElastix_EXPORT void
RequireSameFrames(std::int64_t moving, std::int64_t result);

/** Resamples each frame on the device. `pixels` has room for the output, in the moving image's type. */
OclImagingElastix_EXPORT void
ResampleSeries(const RegistrationImage &  moving,
               const TransformAtTime &    transforms,
               const Grid &               output,
               const FinalInterpolation & interpolation,
               const std::vector<char> &  defaultPixel,
               void *                     pixels);
} // namespace itk::ocl::elx

#endif
