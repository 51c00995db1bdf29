// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclTransformix_hxx
#define itkOclTransformix_hxx

#include "itkOclTransformix.h"

#include "detail/itkOclDeviceScope.h"
#include "detail/itkOclDirectionCosines.h"
#include "detail/itkOclRegistrationInputs.h"
#include "detail/itkOclResidency.h"
#include "itkOclCastImageFilter.h"
#include "itkOclResampleImageFilter.h"
#include "itkOclTransformToDisplacementFieldFilter.h"
#include "itkOclTransformToSpatialJacobianFilter.h"

#include "itkBSplineInterpolateImageFunction.h"
#include "itkNearestNeighborInterpolateImageFunction.h"

#include <algorithm>

namespace itk
{
namespace ocl
{
/** Two casts that drop an image's fractions on the device. */
template <typename TImage>
struct TruncatingFilters
{
  using IntegerImage = Image<std::int64_t, TImage::ImageDimension>;

  TruncatingFilters(const TImage * input, bool staysOnDevice)
  {
    toIntegers->SetResidentOutput(true);
    toIntegers->ReleaseDataFlagOn();
    toIntegers->SetInput(input);
    back->SetResidentOutput(staysOnDevice);
    back->SetInput(toIntegers->GetOutput());
  }

  SmartPointer<OclCastImageFilter<TImage, IntegerImage>> toIntegers = OclCastImageFilter<TImage, IntegerImage>::New();
  SmartPointer<OclCastImageFilter<IntegerImage, TImage>> back = OclCastImageFilter<IntegerImage, TImage>::New();
};

template <unsigned int VDimension>
typename ImageBase<VDimension>::Pointer
CopyGeometry(const ImageBase<VDimension> & image)
{
  auto grid = ImageBase<VDimension>::New();
  grid->CopyInformation(&image);
  grid->SetRegions(image.GetLargestPossibleRegion());
  return grid;
}
} // namespace ocl

template <unsigned int VDimension>
OclTransformix<VDimension>::OclTransformix(const OclTransformChain & chain, const OclParameterMap & settings)
  : OclTransformix(*chain.GetTransform<VDimension>(), *chain.GetOutputGrid<VDimension>(), settings)
{
  m_UsesDirectionCosines = chain.UsesDirectionCosines();
}

template <unsigned int VDimension>
OclTransformix<VDimension>::OclTransformix(const TransformType &   transform,
                                           const GridType &        outputGrid,
                                           const OclParameterMap & settings)
  : m_Transform(&transform)
  , m_OutputGrid(ocl::CopyGeometry(outputGrid))
  , m_UsesDirectionCosines(true)
  , m_Interpolation(settings)
{}

template <unsigned int VDimension>
auto
OclTransformix<VDimension>::ToWorkingGrid(const GridType & physical) const -> typename GridType::Pointer
{
  auto grid = ocl::CopyGeometry(physical);
  if (!m_UsesDirectionCosines)
  {
    grid->SetDirection(GridType::New()->GetDirection());
  }
  return grid;
}

template <unsigned int VDimension>
std::string
OclTransformix<VDimension>::ListPoints(const OclPointFile & points, const GridType * moving) const
{
  return OclPointMapping<VDimension>::ListForward(
    points, *m_Transform, *this->ToWorkingGrid(*m_OutputGrid), moving ? this->ToWorkingGrid(*moving) : nullptr);
}

template <unsigned int VDimension>
auto
OclTransformix<VDimension>::ListInversePoints(const OclPointFile & points, const GridType * moving) const
  -> InverseListing
{
  return OclPointMapping<VDimension>::ListInverse(
    points, *m_Transform, *this->ToWorkingGrid(*m_OutputGrid), *this->ToWorkingGrid(moving ? *moving : *m_OutputGrid));
}

template <unsigned int VDimension>
std::string
OclTransformix<VDimension>::MoveMesh(const std::filesystem::path & file) const
{
  return OclPointMapping<VDimension>::MoveMesh(file, *m_Transform);
}

template <unsigned int VDimension>
auto
OclTransformix<VDimension>::GetPhysicalTransform(const GridType & moving) const -> typename TransformType::Pointer
{
  if (m_UsesDirectionCosines)
  {
    return const_cast<TransformType *>(m_Transform.GetPointer());
  }
  const auto physical = ocl::elx::ToPhysicalTransform(*m_Transform, ocl::GridOf(*m_OutputGrid), ocl::GridOf(moving));
  return static_cast<TransformType *>(physical.GetPointer());
}

template <unsigned int VDimension>
auto
OclTransformix<VDimension>::RequireWorkingOutputGrid() const -> typename GridType::Pointer
{
  if (m_OutputGrid->GetLargestPossibleRegion().GetNumberOfPixels() == 0)
  {
    throw OclFileError({}, 0, "the output grid is empty; give the last transform map a Size");
  }
  return this->ToWorkingGrid(*m_OutputGrid);
}

template <unsigned int VDimension>
template <typename TPixel>
TPixel
OclTransformix<VDimension>::GetDefaultPixel() const
{
  const auto lowest = static_cast<double>(NumericTraits<TPixel>::NonpositiveMin());
  const auto highest = NumericTraits<TPixel>::max();
  const auto outside = std::max(m_Interpolation.defaultValue, lowest);
  return outside >= static_cast<double>(highest) ? highest : static_cast<TPixel>(outside);
}

template <unsigned int VDimension>
template <typename TFilter>
void
OclTransformix<VDimension>::Configure(TFilter & filter) const
{
  const auto grid = this->RequireWorkingOutputGrid();
  filter.SetTransform(m_Transform);
  filter.SetSize(grid->GetLargestPossibleRegion().GetSize());
  filter.SetOutputStartIndex(grid->GetLargestPossibleRegion().GetIndex());
  filter.SetOutputSpacing(grid->GetSpacing());
  filter.SetOutputOrigin(grid->GetOrigin());
  filter.SetOutputDirection(grid->GetDirection());
  if (m_FilterCallback)
  {
    m_FilterCallback(filter);
  }
}

template <unsigned int VDimension>
template <typename TImage>
auto
OclTransformix<VDimension>::MakeResampler() const
{
  auto resampler = OclResampleImageFilter<TImage, TImage>::New();
  this->Configure(*resampler);
  resampler->SetDefaultPixelValue(this->template GetDefaultPixel<typename TImage::PixelType>());
  if (m_Interpolation.splineOrder == 0)
  {
    resampler->SetInterpolator(NearestNeighborInterpolateImageFunction<TImage>::New());
  }
  else if (!m_Interpolation.isLinear)
  {
    const auto spline = BSplineInterpolateImageFunction<TImage>::New();
    spline->SetSplineOrder(m_Interpolation.splineOrder);
    resampler->SetInterpolator(spline);
  }
  return resampler;
}

template <unsigned int VDimension>
void
OclTransformix<VDimension>::CropOutputGrid(const typename GridType::RegionType & region)
{
  const auto part = ocl::CopyGeometry(*m_OutputGrid);
  part->SetRegions(region);
  m_OutputGrid = part;
}

template <unsigned int VDimension>
auto
OclTransformix<VDimension>::FindMovingRegion(const GridType &                      moving,
                                             const typename GridType::RegionType & output) const ->
  typename GridType::RegionType
{
  if (ocl::elx::FramesOf(*m_Transform))
  {
    return moving.GetLargestPossibleRegion();
  }
  using ImageType = Image<float, VDimension>;
  const auto outline = ImageType::New();
  outline->CopyInformation(this->ToWorkingGrid(moving));
  const auto resampler = this->template MakeResampler<ImageType>();
  resampler->SetInput(outline);
  resampler->UpdateOutputInformation();
  resampler->GetOutput()->SetRequestedRegion(output);
  resampler->GetOutput()->PropagateRequestedRegion();
  return outline->GetRequestedRegion();
}

template <unsigned int VDimension>
template <typename TFilter>
typename TFilter::OutputImageType::Pointer
OclTransformix<VDimension>::TakeOutput(TFilter & filter) const
{
  const typename TFilter::OutputImageType::Pointer output = filter.GetOutput();
  ocl::UpdateOnDevice(*output);
  output->DisconnectPipeline();
  output->SetDirection(m_OutputGrid->GetDirection());
  return output;
}

template <unsigned int VDimension>
template <typename TPixel>
typename Image<TPixel, VDimension>::Pointer
OclTransformix<VDimension>::Resample(const Image<TPixel, VDimension> & moving, bool staysOnDevice) const
{
  using ImageType = Image<TPixel, VDimension>;

  // A graft shares the pixels wherever they are, and keeps the filters out of the moving image's pipeline.
  const typename ImageType::Pointer input = static_cast<ImageType *>(moving.CreateAnother().GetPointer());
  input->Graft(&moving);
  input->SetDirection(this->ToWorkingGrid(moving)->GetDirection());
  if (const ocl::elx::TransformAtTime frames = ocl::elx::FramesOf(*m_Transform))
  {
    return this->ResampleFrames(*input, frames, staysOnDevice);
  }


  const auto resampler = this->template MakeResampler<ImageType>();

  typename ImageType::Pointer result;
  const auto                  run = [&] {
    if constexpr (std::is_floating_point_v<TPixel>)
    {
      if (!ocl::IsFloating(m_Interpolation.internalType))
      {
        const ocl::TruncatingFilters<ImageType> before(input, true);
        resampler->SetInput(before.back->GetOutput());
        resampler->SetResidentOutput(true);
        result = this->TakeOutput(*ocl::TruncatingFilters<ImageType>(resampler->GetOutput(), staysOnDevice).back);
        return;
      }
    }
    resampler->SetInput(input);
    resampler->SetResidentOutput(staysOnDevice);
    result = this->TakeOutput(*resampler);
  };
  m_Interpolation.runsOnHost ? ocl::RunOnHost(run) : run();
  return result;
}

template <unsigned int VDimension>
template <typename TPixel>
typename Image<TPixel, VDimension>::Pointer
OclTransformix<VDimension>::ResampleFrames(const Image<TPixel, VDimension> & moving,
                                           const ocl::elx::TransformAtTime & frames,
                                           bool                              staysOnDevice) const
{
  using ImageType = Image<TPixel, VDimension>;
  using ResidentType = OclImage<TPixel, VDimension>;

  const ocl::Grid                      output = ocl::GridOf(*this->RequireWorkingOutputGrid());
  const typename ResidentType::Pointer resident = staysOnDevice ? ResidentType::New() : nullptr;
  typename ImageType::Pointer          result = resident ? typename ImageType::Pointer(resident) : ImageType::New();
  result->CopyInformation(m_OutputGrid);
  result->SetRegions(m_OutputGrid->GetLargestPossibleRegion());
  result->Allocate();
  ocl::elx::ResampleSeries(ocl::DescribeForRegistration<ImageType>(&moving),
                           frames,
                           output,
                           m_Interpolation,
                           ocl::BytesOfPixel(this->template GetDefaultPixel<TPixel>()),
                           result->GetBufferPointer());
  if (resident)
  {
    resident->MoveToDevice();
  }
  return result;
}

template <unsigned int VDimension>
template <typename TField>
typename TField::Pointer
OclTransformix<VDimension>::ComputeDisplacementField() const
{
  const auto filter = OclTransformToDisplacementFieldFilter<TField, double>::New();
  this->Configure(*filter);
  return this->TakeOutput(*filter);
}

template <unsigned int VDimension>
template <typename TImage>
typename TImage::Pointer
OclTransformix<VDimension>::ComputeSpatialJacobian() const
{
  const auto filter = OclTransformToSpatialJacobianFilter<TImage>::New();
  this->Configure(*filter);
  return this->TakeOutput(*filter);
}
} // namespace itk

#endif
