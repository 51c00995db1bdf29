// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSurfaceDistances_h
#define itkOclSurfaceDistances_h

#include "itkOclBinaryErodeImageFilter.h"
#include "itkOclBinaryThresholdImageFilter.h"
#include "itkOclConstantPadImageFilter.h"
#include "itkOclRegionOfInterestImageFilter.h"
#include "itkOclSignedMaurerDistanceMapImageFilter.h"
#include "itkOclSubtractImageFilter.h"

#include "itkFlatStructuringElement.h"

#include <numeric>

namespace itk
{
/** \brief Of the distances from each surface voxel of either object to the nearest one of the other, in physical units.
 * \ingroup OclImaging */
struct OclSurfaceDistances
{
  double Mean;
  double Percentile95;
  double Greatest;
};

namespace ocl::detail
{
/** 1 at the voxels of the label that share a face with another label, or with the region's edge. */
template <typename TLabels, typename TMask = OclImage<unsigned char, TLabels::ImageDimension>>
typename TMask::Pointer
FindSurface(const TLabels * labels, typename TLabels::PixelType label, const typename TLabels::RegionType & region)
{
  using Part = OclImage<typename TLabels::PixelType, TLabels::ImageDimension>;
  using Element = FlatStructuringElement<TLabels::ImageDimension>;
  const auto one = TLabels::SizeType::Filled(1);

  const auto part = OclRegionOfInterestImageFilter<TLabels, Part>::New();
  part->SetInput(labels);
  part->SetRegionOfInterest(region);
  const auto object = OclBinaryThresholdImageFilter<Part, TMask>::New();
  object->SetInput(part->GetOutput());
  object->SetLowerThreshold(label);
  object->SetUpperThreshold(label);
  object->SetInsideValue(1);
  const auto framed = OclConstantPadImageFilter<TMask, TMask>::New();
  framed->SetInput(object->GetOutput());
  framed->SetPadBound(one);
  const auto interior = OclBinaryErodeImageFilter<TMask, TMask, Element>::New();
  interior->SetInput(framed->GetOutput());
  interior->SetKernel(Element::Cross(one));
  interior->SetForegroundValue(1);
  const auto surface = OclSubtractImageFilter<TMask>::New();
  surface->SetInput1(framed->GetOutput());
  surface->SetInput2(interior->GetOutput());

  typename TMask::Pointer result = surface->GetOutput();
  result->UpdateOnDevice();
  result->DisconnectPipeline();
  return result;
}
} // namespace ocl::detail

/** Compares one label of two images on one grid. The region must hold all the voxels of that label in both, and a
 * smaller one is faster. The results are NaN unless both images have the label. \ingroup OclImaging */
template <typename TLabels>
OclSurfaceDistances
OclMeasureSurfaceDistances(const TLabels *                      first,
                           const TLabels *                      second,
                           typename TLabels::PixelType          label,
                           const typename TLabels::RegionType & region)
{
  using Mask = OclImage<unsigned char, TLabels::ImageDimension>;
  using Distances = OclSignedMaurerDistanceMapImageFilter<Mask, Image<float, TLabels::ImageDimension>>;
  const std::array surfaces{ ocl::detail::FindSurface(first, label, region),
                             ocl::detail::FindSurface(second, label, region) };
  const std::array maps{ Distances::New(), Distances::New() };
  for (const std::size_t side : { 0, 1 })
  {
    maps[side]->SetInput(surfaces[side]);
    maps[side]->Update();
  }

  std::vector<float> distances;
  for (const std::size_t side : { 0, 1 })
  {
    const unsigned char * const isOnSurface = surfaces[side]->GetBufferPointer();
    const float * const         toOther = maps[1 - side]->GetOutput()->GetBufferPointer();
    const std::size_t           before = distances.size();
    for (SizeValueType voxel = 0, count = surfaces[side]->GetBufferedRegion().GetNumberOfPixels(); voxel < count;
         ++voxel)
    {
      if (isOnSurface[voxel] != 0)
      {
        distances.push_back(std::abs(toOther[voxel]));
      }
    }
    if (distances.size() == before)
    {
      return { NAN, NAN, NAN };
    }
  }

  // The percentile lies between two ranks, as NumPy's does.
  std::sort(distances.begin(), distances.end());
  const double rank = 0.95 * static_cast<double>(distances.size() - 1);
  const auto   below = static_cast<std::size_t>(rank);
  return { std::accumulate(distances.begin(), distances.end(), 0.0) / static_cast<double>(distances.size()),
           distances[below] + (rank - static_cast<double>(below)) * (distances[below + 1] - distances[below]),
           distances.back() };
}
} // namespace itk

#endif
