// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/SeriesTransformix.h"

#include "detail/itkOclDirectionCosines.h"
#include "io/ItkImages.h"

namespace itk::ocl::io
{
namespace
{
Grid
GridOfSeries(const AnyGrid & grid)
{
  return grid.size() == 3 ? GridOf(*ImageOnGrid<ImageBase<3>>(grid)) : GridOf(*ImageOnGrid<ImageBase<4>>(grid));
}
} // namespace

SeriesTransformix::SeriesTransformix(const OclAnyTransform & transform,
                                     AnyGrid                 output,
                                     OclParameterMap         settings,
                                     bool                    usesDirectionCosines)
  : m_Transform(&transform)
  , m_Output(std::move(output))
  , m_Settings(std::move(settings))
  , m_UsesDirectionCosines(usesDirectionCosines)
{
  static_cast<void>(FinalInterpolation(m_Settings));
}

OclAnyTransform::Pointer
SeriesTransformix::GetPhysicalTransform(const AnyGrid & moving) const
{
  return m_UsesDirectionCosines ? OclAnyTransform::Pointer(const_cast<OclAnyTransform *>(m_Transform.GetPointer()))
                                : elx::ToPhysicalTransform(*m_Transform, GridOfSeries(m_Output), GridOfSeries(moving));
}

AnyGrid
SeriesTransformix::ToWorkingFrame(AnyGrid series, const std::string & name) const
{
  for (std::size_t axis = 0; axis < series.size() && !m_UsesDirectionCosines; ++axis)
  {
    series[axis].Direction.assign(series.size(), 0);
    series[axis].Direction[axis] = 1;
  }
  static_cast<void>(elx::SeriesGrid(GridOfSeries(series), series.size(), name));
  series.back().Size = 1;
  return DropFlatAxes(series, series.size() - 1);
}

AnyImage
SeriesTransformix::MakeFrames(const PixelFormat &                                                  format,
                              const std::function<AnyImage(const AnyTransformix &, std::size_t)> & make) const
{
  const elx::TransformAtTime transforms = elx::FramesOf(*m_Transform);
  const AnyGrid              grid = this->ToWorkingFrame(m_Output, "the output");
  const Axis &               time = m_Output.back();
  AnyImage                   series(m_Output, format);
  std::byte *                next = series.GetBuffer();
  for (std::size_t number = 0; number < time.Size; ++number)
  {
    const AnyImage frame =
      make({ *transforms(time.Origin + time.Spacing * static_cast<double>(number)), grid, m_Settings }, number);
    const std::size_t bytes = BytesPerPixel(frame.GetPixelFormat());
    const std::size_t missing = BytesPerPixel(format) - bytes;
    const std::size_t run = missing > 0 ? bytes : frame.GetSizeInBytes();
    for (std::size_t offset = 0; offset < frame.GetSizeInBytes(); offset += run)
    {
      next = std::fill_n(std::copy_n(frame.GetBuffer() + offset, run, next), missing, std::byte{});
    }
  }
  return series;
}

AnyImage
SeriesTransformix::ResampleImage(const AnyImage &                       moving,
                                 ScalarType                             resultType,
                                 const AnyTransformix::FilterCallback & callback,
                                 bool                                   hasNonFinite) const
{
  const AnyGrid series = FitToTransform(moving.GetGrid(), m_Output.size(), "the moving image");
  elx::RequireSameFrames(static_cast<std::int64_t>(series.back().Size),
                         static_cast<std::int64_t>(m_Output.back().Size));
  const AnyGrid       grid = this->ToWorkingFrame(series, "the moving image");
  const PixelFormat & format = moving.GetPixelFormat();
  return this->MakeFrames({ resultType, format.Components, format.Kind },
                          [&](const AnyTransformix & transformix, std::size_t frame) {
                            auto * const pixels = const_cast<std::byte *>(moving.GetBuffer()) +
                                                  frame * (moving.GetSizeInBytes() / series.back().Size);
                            return transformix.ResampleImage(
                              { grid, format, { pixels, [](std::byte *) {} } }, resultType, callback, hasNonFinite);
                          });
}

AnyImage
SeriesTransformix::Sample(TransformQuantity quantity, const AnyTransformix::FilterCallback & callback) const
{
  RequireSampleable(quantity, true);
  return this->MakeFrames(FormatOf(quantity, m_Output.size()), [&](const AnyTransformix & transformix, std::size_t) {
    return transformix.Sample(quantity, callback);
  });
}
} // namespace itk::ocl::io
