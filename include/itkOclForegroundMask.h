// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclForegroundMask_h
#define itkOclForegroundMask_h

#include "itkOclBinaryFillholeImageFilter.h"
#include "itkOclBinaryThresholdImageFilter.h"
#include "itkOclConnectedComponentImageFilter.h"
#include "itkOclOtsuThresholdImageFilter.h"
#include "itkOclRelabelComponentImageFilter.h"

#include <optional>

namespace itk
{
/** \brief How OclFindForeground() tells the subject from its background. \ingroup OclImaging */
struct OclForegroundOptions
{
  /** The subject is above it. The default is Otsu's. */
  std::optional<double> Threshold{};

  /** The subject is at or below the threshold instead, as on a slide under a microscope. */
  bool IsDark{};
};

/** \brief What OclFindForeground() finds. \ingroup OclImaging */
template <unsigned int VDimension>
struct OclForeground
{
  /** 1 inside and 0 outside. It is left on the device. */
  typename OclImage<unsigned char, VDimension>::Pointer Mask;

  double Threshold;

  /** Of the connected parts that pass the threshold. With none, the mask is empty. */
  SizeValueType NumberOfParts;
};

/** Thresholds an image of float or double, keeps the largest part that is connected through faces, and fills its holes.
 * \ingroup OclImaging */
template <typename TImage>
OclForeground<TImage::ImageDimension>
OclFindForeground(const TImage * image, const OclForegroundOptions & options = {})
{
  using Pixel = typename TImage::PixelType;
  using Mask = OclImage<unsigned char, TImage::ImageDimension>;
  using Labels = OclImage<std::uint32_t, TImage::ImageDimension>;
  static_assert(std::is_floating_point_v<Pixel>, "Cast the image to float first.");

  const auto otsu = OclOtsuThresholdImageFilter<TImage, Mask>::New();
  const auto given = OclBinaryThresholdImageFilter<TImage, Mask>::New();
  const auto split = [&](auto & filter) {
    filter.SetInput(image);
    filter.SetInsideValue(options.IsDark ? 1 : 0);
    filter.SetOutsideValue(options.IsDark ? 0 : 1);
    filter.ReleaseDataFlagOn();
    return filter.GetOutput();
  };
  given->SetUpperThreshold(static_cast<Pixel>(options.Threshold.value_or(0)));

  const auto parts = OclConnectedComponentImageFilter<Mask, Labels>::New();
  parts->SetInput(options.Threshold ? split(*given) : split(*otsu));
  parts->ReleaseDataFlagOn();
  const auto bySize = OclRelabelComponentImageFilter<Labels, Labels>::New();
  bySize->SetInput(parts->GetOutput());
  bySize->ReleaseDataFlagOn();
  const auto largest = OclBinaryThresholdImageFilter<Labels, Mask>::New();
  largest->SetInput(bySize->GetOutput());
  largest->SetLowerThreshold(1);
  largest->SetUpperThreshold(1);
  largest->SetInsideValue(1);
  const auto filled = OclBinaryFillholeImageFilter<Mask>::New();
  filled->SetInput(largest->GetOutput());
  filled->SetForegroundValue(1);

  const typename Mask::Pointer mask = filled->GetOutput();
  mask->UpdateOnDevice();
  mask->DisconnectPipeline();
  return { mask, options.Threshold.value_or(otsu->GetThreshold()), parts->GetObjectCount() };
}
} // namespace itk

#endif
