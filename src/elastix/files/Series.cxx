// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclSeries.h"

#include "itkOclSeriesTransform.h"

#include "itkCompositeTransform.h"

#include <map>
#include <mutex>

namespace itk::ocl::elx
{
namespace
{
/** Building a frame's B-spline takes as long as mapping thousands of points. */
class FrameCache
{
public:
  explicit FrameCache(TransformAtTime build)
    : m_Build(std::move(build))
  {}

  OclAnyTransform::Pointer
  Find(double time)
  {
    const std::lock_guard lock(m_Mutex);
    if (const auto found = m_Frames.find(time); found != m_Frames.end() && found->first == time)
    {
      return found->second;
    }
    constexpr std::uint64_t mostParameters = 1 << 24;
    constexpr std::uint64_t ofAnyTransform = 256;
    if (m_Parameters > mostParameters)
    {
      m_Frames.clear();
      m_Parameters = 0;
    }
    OclAnyTransform::Pointer frame = m_Build(time);
    m_Parameters += frame->GetNumberOfParameters() + ofAnyTransform;
    return m_Frames[time] = frame;
  }

private:
  TransformAtTime                            m_Build;
  std::mutex                                 m_Mutex;
  std::map<double, OclAnyTransform::Pointer> m_Frames;
  std::uint64_t                              m_Parameters{};
};

template <unsigned int VDimension>
OclAnyTransform::Pointer
MakeTyped(TransformAtTime frames)
{
  using Series = OclSeriesTransform<VDimension>;
  const auto series = Series::New();
  series->SetFrameFunction([cache = std::make_shared<FrameCache>(std::move(frames))](double time) {
    return typename Series::FrameTransformType::Pointer(
      &dynamic_cast<typename Series::FrameTransformType &>(*cache->Find(time)));
  });
  return series.GetPointer();
}

template <unsigned int VDimension>
TransformAtTime
FramesOfTyped(const OclAnyTransform & transform)
{
  const auto * const composite = dynamic_cast<const CompositeTransform<double, VDimension> *>(&transform);
  if (composite && composite->GetNumberOfTransforms() == 1)
  {
    return FramesOfTyped<VDimension>(*composite->GetNthTransformConstPointer(0));
  }
  const typename OclSeriesTransform<VDimension>::ConstPointer series =
    dynamic_cast<const OclSeriesTransform<VDimension> *>(&transform);
  if (!series)
  {
    return {};
  }
  return [series](double time) { return OclAnyTransform::Pointer(series->GetFrameTransform(time).GetPointer()); };
}

/** A map that leaves time alone, as one of space. */
Affine
WithoutAxis(Affine map, unsigned int axis)
{
  map.matrix[axis] = {};
  map.offset[axis] = 0;
  for (Coordinates & row : map.matrix)
  {
    row[axis] = 0;
  }
  return map;
}
} // namespace

OclAnyTransform::Pointer
MakeSeriesTransform(TransformAtTime frames, unsigned int dimension)
{
  return (dimension == 3 ? MakeTyped<3> : MakeTyped<4>)(std::move(frames));
}

TransformAtTime
FramesOf(const OclAnyTransform & transform)
{
  return (transform.GetInputSpaceDimension() == 3 ? FramesOfTyped<3> : FramesOfTyped<4>)(transform);
}

SeriesGrid::SeriesGrid(const Grid & grid, unsigned int dimension, const std::string & name)
  : frame{ grid.region, WithoutAxis(grid.indexToPoint, dimension - 1), WithoutAxis(grid.pointToIndex, dimension - 1) }
  , timeAxis(dimension - 1)
  , count(grid.region.size[timeAxis])
  , interval(grid.indexToPoint.matrix[timeAxis][timeAxis])
{
  start = grid.indexToPoint.offset[timeAxis] + interval * static_cast<double>(grid.region.index[timeAxis]);
  frame.region.index[timeAxis] = 0;
  frame.region.size[timeAxis] = 1;

  const auto & rows = grid.indexToPoint.matrix;
  for (unsigned int axis = 0; axis < timeAxis; ++axis)
  {
    constexpr double roundOff = 1e-6;
    const double     spacing = std::hypot(rows[0][axis], rows[1][axis], rows[2][axis]);
    if (!(interval > 0) || std::abs(rows[axis][timeAxis]) > roundOff * interval ||
        std::abs(rows[timeAxis][axis]) > roundOff * spacing)
    {
      throw OclFileError({},
                         0,
                         "the last axis of " + name +
                           " is taken as time, but its direction matrix reverses that axis, or mixes it with space; "
                           "mend the header, or set UseDirectionCosines to \"false\"");
    }
  }
}

Grid
SeriesGrid::Join() const
{
  Grid grid = frame;
  grid.region.size.back() = 1;
  grid.region.size[timeAxis] = count;
  grid.indexToPoint = WithoutAxis(frame.indexToPoint, timeAxis);
  grid.indexToPoint.matrix[timeAxis][timeAxis] = interval;
  grid.indexToPoint.offset[timeAxis] = start;
  grid.pointToIndex = WithoutAxis(frame.pointToIndex, timeAxis);
  grid.pointToIndex.matrix[timeAxis][timeAxis] = 1 / interval;
  grid.pointToIndex.offset[timeAxis] = -start / interval;
  return grid;
}

void
RequireSameFrames(std::int64_t moving, std::int64_t result)
{
  if (moving != result)
  {
    throw OclFileError({},
                       0,
                       "the transform is for a series of " + std::to_string(result) + " frames, but the image has " +
                         std::to_string(moving) + " along its last axis; give a series of that length");
  }
}
} // namespace itk::ocl::elx
