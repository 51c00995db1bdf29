// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "N4Correction.h"

#include "Voxels.h"
#include "cli/Progress.h"
#include "detail/itkOclShrinkLattice.h"
#include "io/ItkImages.h"
#include "itkOclN4BiasFieldCorrectionImageFilter.h"

#include "itkShrinkImageFilter.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** The voxels of the lattice, with 0 for those outside the image. */
void
PickVoxels(const AnyImage & image, const Layout & whole, const Lattice & lattice, const Region & picks, float * picked)
{
  for (std::int64_t z = picks.index[2]; z < picks.End(2); ++z)
  {
    for (std::int64_t y = picks.index[1]; y < picks.End(1); ++y)
    {
      for (std::int64_t x = picks.index[0]; x < picks.End(0); ++x)
      {
        const Region voxel = lattice.SpanOf({ { x, y, z, 0 } });
        *picked++ = whole.region.Contains(voxel) ? ValuesOf(image)[whole.OffsetOf(voxel.index)] : 0;
      }
    }
  }
}

/** What ShrinkImageFilter makes of the padded image, which is never built. */
template <typename TImage>
typename TImage::Pointer
PadAndShrink(const AnyImage & image, const N4Domain & domain, unsigned int factor)
{
  const auto   padded = ImageOnGrid<TImage>(domain.Axes);
  const Layout whole = LayoutOf(*padded);
  padded->SetRegions(ChangeDimension<TImage::ImageDimension>(domain.Padded));

  const auto shrinker = ShrinkImageFilter<TImage, TImage>::New();
  shrinker->SetInput(padded);
  for (unsigned int axis = 0; axis < TImage::ImageDimension; ++axis)
  {
    // A spline needs two voxels along each axis.
    shrinker->SetShrinkFactor(axis, std::min<std::size_t>(factor, domain.Axes[axis].Size / 2));
  }
  shrinker->UpdateOutputInformation();

  const auto shrunk = TImage::New();
  shrunk->CopyInformation(shrinker->GetOutput());
  shrunk->SetRegions(shrunk->GetLargestPossibleRegion());
  shrunk->Allocate();
  PickVoxels(image,
             whole,
             ShrinkLatticeOf(*shrunk, *padded, shrinker->GetShrinkFactors()),
             LayoutOf(*shrunk).region,
             shrunk->GetBufferPointer());
  return shrunk;
}

void
RequireContrast(const float * values, const float * weights, std::size_t count)
{
  const float * first = nullptr;
  for (std::size_t voxel = 0; voxel < count; ++voxel)
  {
    if (weights[voxel] > 0)
    {
      first = first ? first : values + voxel;
      if (values[voxel] != *first)
      {
        return;
      }
    }
  }
  throw std::runtime_error(
    "shrinking leaves too few voxels to estimate the field from; give a smaller --shrink, or a larger mask");
}

template <typename TFilter>
void
Configure(TFilter & filter, const N4Domain & domain, const N4Settings & settings)
{
  typename TFilter::ArrayType controlPoints;
  for (unsigned int axis = 0; axis < TFilter::ImageDimension; ++axis)
  {
    controlPoints[axis] = domain.Spans[axis] + settings.SplineOrder;
  }
  filter.SetNumberOfControlPoints(controlPoints);
  filter.SetSplineOrder(settings.SplineOrder);
  filter.SetNumberOfFittingLevels(settings.Iterations.size());
  filter.SetMaximumNumberOfIterations({ settings.Iterations.data(), settings.Iterations.size() });
  filter.SetConvergenceThreshold(settings.Threshold);
  filter.SetBiasFieldFullWidthAtHalfMaximum(settings.FullWidthAtHalfMaximum);
  filter.SetWienerFilterNoise(settings.WienerNoise);
  filter.SetNumberOfHistogramBins(settings.Bins);
  if (settings.IsVerbose)
  {
    filter.AddObserver(IterationEvent(), [&filter](const EventObject &) {
      fmt::print("Level {}, iteration {}: convergence {:g}\n",
                 filter.GetCurrentLevel() + 1,
                 filter.GetElapsedIterations(),
                 filter.GetCurrentConvergenceMeasurement());
    });
  }
  else
  {
    ShowProgressOf(filter);
  }
}

template <typename TLattice, typename TImage>
void
RemoveFieldOnHost(const TLattice *                    lattice,
                  unsigned int                        order,
                  const typename TImage::RegionType & padded,
                  const TImage &                      image,
                  TImage &                            corrected,
                  TImage &                            field)
{
  const auto spline = BSplineControlPointImageFilter<TLattice>::New();
  spline->SetInput(lattice);
  spline->SetSplineOrder(order);
  spline->SetSize(padded.GetSize());
  spline->Update();
  spline->GetOutput()->SetRegions(padded);

  corrected.Allocate();
  field.Allocate();
  ImageRegionConstIterator<TLattice> logarithm(spline->GetOutput(), image.GetBufferedRegion());
  for (std::size_t voxel = 0; !logarithm.IsAtEnd(); ++logarithm, ++voxel)
  {
    field.GetBufferPointer()[voxel] = std::exp(logarithm.Get()[0]);
    corrected.GetBufferPointer()[voxel] = image.GetBufferPointer()[voxel] / field.GetBufferPointer()[voxel];
  }
}

template <unsigned int VDimension>
N4Result
CorrectBiasIn(const N4Inputs & inputs, const N4Domain & domain, const N4Settings & settings)
{
  using ImageType = Image<float, VDimension>;
  const auto values = PadAndShrink<ImageType>(inputs.Image, domain, settings.ShrinkFactor);
  const auto weights = PadAndShrink<ImageType>(inputs.Weights, domain, settings.ShrinkFactor);
  RequireContrast(values->GetBufferPointer(), weights->GetBufferPointer(), LayoutOf(*values).ScalarCount());

  const auto filter = OclN4BiasFieldCorrectionImageFilter<ImageType>::New();
  filter->SetInput(values);
  filter->SetConfidenceImage(weights);
  Configure(*filter, domain, settings);
  filter->Update();
  const auto * const lattice = filter->GetLogBiasFieldControlPointLattice();

  N4Result   result{ { inputs.Image.GetGrid(), { ScalarType::Float32 } },
                   { inputs.Image.GetGrid(), { ScalarType::Float32 } } };
  const auto image = ViewAsItkImage<ImageType>(inputs.Image, domain.Axes);
  const auto corrected = ViewAsItkImage<ImageType>(result.Corrected, domain.Axes);
  const auto field = ViewAsItkImage<ImageType>(result.Field, domain.Axes);
  const auto padded = ChangeDimension<VDimension>(domain.Padded);
  Dispatch(
    *filter,
    [&](Execution & execution) {
      const Passes passes = RemoveBiasField(execution,
                                            LayoutOf(*lattice),
                                            settings.SplineOrder,
                                            ToRegion(padded),
                                            execution.SourceOf(image.GetPointer()),
                                            LayoutOf(*corrected),
                                            execution.SinkOf(field.GetPointer()));
      execution.Run(lattice, passes, corrected.GetPointer());
    },
    [&] { RemoveFieldOnHost(lattice, settings.SplineOrder, padded, *image, *corrected, *field); });
  return result;
}
} // namespace

N4Result
CorrectBias(const N4Inputs & inputs, const N4Domain & domain, const N4Settings & settings)
{
  return (domain.Axes.size() == 2 ? CorrectBiasIn<2> : CorrectBiasIn<3>)(inputs, domain, settings);
}
} // namespace itk::ocl::apps
