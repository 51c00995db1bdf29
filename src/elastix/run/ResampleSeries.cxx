// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclSeries.h"

#include "detail/itkOclGatherOps.h"
#include "detail/itkOclImageMapping.h"
#include "detail/itkOclSplineOps.h"
#include "registration/Inputs.h"

namespace itk::ocl::elx
{
namespace
{
template <unsigned int VDimension>
typename ImageBase<VDimension>::Pointer
MakeImageOn(const Grid & grid)
{
  const Coordinates                             lengths = reg::LengthsOfColumns(grid.indexToPoint);
  typename ImageBase<VDimension>::DirectionType direction;
  for (unsigned int entry = 0; entry < VDimension * VDimension; ++entry)
  {
    const unsigned int axis = entry % VDimension;
    direction(entry / VDimension, axis) = grid.indexToPoint.matrix[entry / VDimension][axis] / lengths[axis];
  }
  auto image = ImageBase<VDimension>::New();
  image->SetRegions(ToImageRegion<VDimension>(grid.region));
  image->SetSpacing(lengths.data());
  image->SetOrigin(grid.indexToPoint.offset.data());
  image->SetDirection(direction);
  return image;
}

/** As OclTransformix resamples one image. */
Passes
ListPasses(const Job &                job,
           Layout                     input,
           const Layout &             output,
           const Mapping &            mapping,
           const FinalInterpolation & settings,
           const std::vector<char> &  defaultPixel)
{
  Passes     passes;
  const auto truncate = [&](const Layout & layout) {
    if (IsFloating(layout.type) && !IsFloating(settings.internalType))
    {
      Append(passes, { GatherPass(layout.With(ScalarType::Int64)), GatherPass(layout) });
    }
  };
  Interpolation interpolation;
  interpolation.kind = settings.splineOrder == 0 ? InterpolatorKind::Nearest
                       : settings.isLinear       ? InterpolatorKind::Linear
                                                 : InterpolatorKind::BSpline;
  interpolation.splineOrder = settings.splineOrder;
  interpolation.defaultPixel = defaultPixel;

  truncate(input);
  if (interpolation.NeedsCoefficients())
  {
    Append(passes, DecomposeSpline(input, TypeOfCoefficients(job, input.type, output.type), settings.splineOrder));
  }
  passes.push_back(Resample(input, output, mapping, interpolation));
  truncate(output);
  return passes;
}
} // namespace

void
ResampleSeries(const RegistrationImage &  moving,
               const TransformAtTime &    transforms,
               const Grid &               output,
               const FinalInterpolation & interpolation,
               const std::vector<char> &  defaultPixel,
               void *                     pixels)
{
  const SeriesGrid from(moving.grid, moving.dimension, "the moving image");
  const SeriesGrid to(output, moving.dimension, "the output");
  RequireSameFrames(from.count, to.count);
  const auto * const values = static_cast<const char *>(moving.GetHostPixels());
  if (!values)
  {
    throw OclFileError({}, 0, "the moving series is not all in memory; update its source first");
  }

  const auto resampleAll = [&](auto dimension) {
    const auto   fromGrid = MakeImageOn<dimension>(from.frame);
    const auto   toGrid = MakeImageOn<dimension>(to.frame);
    const Layout input{ moving.type, 1, dimension, from.frame.region };
    const Layout result = input.With(to.frame.region);
    for (std::int64_t frame = 0; frame < to.count; ++frame)
    {
      const OclAnyTransform::Pointer transform = transforms(to.GetTime(static_cast<double>(frame)));
      const Mapping                  mapping = MappingOf<double>(
        *toGrid, *fromGrid, dynamic_cast<const Transform<double, dimension, dimension> &>(*transform));
      const Source source{ input,
                           input.region,
                           [] { return Volume(); },
                           [&] { return values + frame * input.Bytes(); },
                           [](const Volume &) {} };
      const Sink   sink{
        result, false, [&] { return static_cast<char *>(pixels) + frame * result.Bytes(); }, [](const Volume &) {}
      };

      Job job("OclTransformix");
      RunPasses(job, source, { { ListPasses(job, input, result, mapping, interpolation, defaultPixel), sink } });
      job.Finish();
    }
  };
  moving.dimension == 3 ? resampleAll(std::integral_constant<unsigned int, 2>())
                        : resampleAll(std::integral_constant<unsigned int, 3>());
}
} // namespace itk::ocl::elx
