// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMetricv4Description_h
#define itkOclMetricv4Description_h

#include "detail/itkOclMetricv4Ops.h"
#include "detail/itkOclRegistrationInputs.h"
#include "detail/itkOclTransformDescription.h"

#include "itkANTSNeighborhoodCorrelationImageToImageMetricv4.h"
#include "itkCorrelationImageToImageMetricv4.h"
#include "itkDemonsImageToImageMetricv4.h"
#include "itkImageMaskSpatialObject.h"
#include "itkMattesMutualInformationImageToImageMetricv4.h"
#include "itkMeanSquaresImageToImageMetricv4.h"
#include "itkNearestNeighborInterpolateImageFunction.h"

/** \file
 * Describes ITK's v4 metrics in the plain terms of the compiled engine. What has no device form is refused. */

namespace itk::ocl::v4
{
/** Whether the engine takes the images of this ImageToImageMetricv4. */
template <typename TMetric>
constexpr bool HasDeviceImages =
  (TMetric::VirtualImageDimension == 2 || TMetric::VirtualImageDimension == 3) &&
  TMetric::FixedImageDimension == TMetric::VirtualImageDimension && TMetric::MovingImageDimension ==
    TMetric::VirtualImageDimension && std::is_floating_point_v<typename TMetric::FixedImagePixelType> && std::
      is_floating_point_v<typename TMetric::MovingImagePixelType> && HasDeviceForm<
        typename TMetric::FixedImageType> && HasDeviceForm<typename TMetric::MovingImageType>;

[[noreturn]] inline void
RefuseImages(const Job & job)
{
  job.Refuse("these images have no device form. Use scalar images of float or double, all 2D or all 3D.");
}

/** Of the buffered region. ITK's points have coordinates of the given type. */
template <typename TValue, unsigned int VDimension>
Space
DescribeSpace(const ImageBase<VDimension> & image)
{
  Space          space{ VDimension, GridOf(image), ToCoordinates(image.GetSpacing()) };
  const Region & region = space.grid.region = ToRegion(image.GetBufferedRegion());
  space.stockPoint = [held = SmartPointer<const ImageBase<VDimension>>(&image)](const Extent & voxel) {
    return ToCoordinates(PointOfPixel(*held, voxel));
  };
  for (unsigned int face = 0; face < 2; ++face)
  {
    Extent corner = region.index;
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      corner[axis] += face * (region.size[axis] - 1);
    }
    for (unsigned int step = 0; step < 2 * VDimension; ++step)
    {
      Point<TValue, VDimension> point(PointOfPixel(image, corner));
      point[step / 2] += static_cast<TValue>((step % 2 ? 0.5 : -0.5) * space.spacing[step / 2]);
      const auto position = PositionOfPoint(image, point);
      for (unsigned int axis = 0; axis < VDimension; ++axis)
      {
        const double excess = position[axis] - (static_cast<double>(corner[axis]) + face - 0.5);
        space.includesEdge[axis][face] |= std::abs(excess) < 1e-3 && (face == 0 ? excess >= 0 : excess < 0);
      }
    }
  }
  return space;
}

/** The mask may be null. SyN resamples a mask's image, and so ignores where its spatial object has been moved to. */
template <typename TValue, typename TImage>
MaskedImage
DescribeMaskedImage(const Job &                                   job,
                    const TImage &                                image,
                    const SpatialObject<TImage::ImageDimension> * mask,
                    bool                                          placesMask = true)
{
  MaskedImage described{ DescribeSpace<TValue>(image), DescribeForRegistration<TImage>(&image), {} };
  if (!mask)
  {
    return described;
  }
  using ImageMask = ImageMaskSpatialObject<TImage::ImageDimension>;
  const auto * const imageMask = typeid(*mask) == typeid(ImageMask) ? static_cast<const ImageMask *>(mask) : nullptr;
  bool               isPlain = imageMask && imageMask->GetImage();
#if ITK_VERSION_MAJOR * 100 + ITK_VERSION_MINOR >= 504
  isPlain = isPlain && !(placesMask && imageMask->GetUseMaskValue());
#endif
  if (!isPlain)
  {
    job.Refuse(std::string("this ") + mask->GetNameOfClass() +
               " has no device form as a mask. Use an ImageMaskSpatialObject of unsigned char, with no mask value.");
  }
  Grid & grid =
    described.mask.emplace(DescribeForRegistration<typename ImageMask::ImageType>(imageMask->GetImage())).grid;
  const PointMap toObject = [held = typename ImageMask::ConstPointer(imageMask)](const Coordinates & point) {
    return ToCoordinates(
      held->GetObjectToWorldTransformInverse()->TransformPoint(ToPoint<double, TImage::ImageDimension>(point)));
  };
  if (placesMask)
  {
    grid.pointToIndex = grid.pointToIndex.After(DescribePointMap(toObject, true, ScalarType::Float64).affine);
  }
  const auto toMask = [toObject, pixels = imageMask->GetImage()](const Coordinates & point) {
    return ToCoordinates(PositionOfPoint(*pixels, ToPoint<double, TImage::ImageDimension>(toObject(point))));
  };
  const auto toResampledMask = [pixels = imageMask->GetImage()](const Coordinates & point) {
    return ToCoordinates(PositionOfPoint(*pixels, ToPoint<TValue, TImage::ImageDimension>(point)));
  };
  described.stockMaskIndex = placesMask ? PointMap(toMask) : toResampledMask;
  return described;
}

template <typename TPointSet>
PointList
DescribePoints(const Job & job, const TPointSet * points)
{
  if (!points || points->GetNumberOfPoints() == 0)
  {
    job.Refuse("the metric has no points. Give it at least one, inside the fixed image and its mask.");
  }
  const auto & list = points->GetPoints()->CastToSTLConstContainer();
  return { list.front().GetDataPointer(), static_cast<std::int64_t>(list.size()) };
}

template <typename... T>
MetricSettings
OwnSettingsOf(const MeanSquaresImageToImageMetricv4<T...> &)
{
  return { MetricSettings::Kind::MeanSquares };
}

template <typename... T>
MetricSettings
OwnSettingsOf(const CorrelationImageToImageMetricv4<T...> &)
{
  return { MetricSettings::Kind::Correlation };
}

template <typename... T>
MetricSettings
OwnSettingsOf(const ANTSNeighborhoodCorrelationImageToImageMetricv4<T...> & metric)
{
  MetricSettings settings{ MetricSettings::Kind::NeighborhoodCorrelation };
  const auto     radius = metric.GetRadius();
  std::copy(radius.begin(), radius.end(), settings.radius.begin());
  return settings;
}

template <typename... T>
MetricSettings
OwnSettingsOf(const MattesMutualInformationImageToImageMetricv4<T...> & metric)
{
  MetricSettings settings{ MetricSettings::Kind::Mattes };
  settings.bins = static_cast<std::int64_t>(std::min<SizeValueType>(metric.GetNumberOfHistogramBins(), INT32_MAX));
  return settings;
}

template <typename... T>
MetricSettings
OwnSettingsOf(const DemonsImageToImageMetricv4<T...> & metric)
{
  MetricSettings settings{ MetricSettings::Kind::Demons };
  settings.leastDifference = metric.GetIntensityDifferenceThreshold();
  settings.leastDenominator = metric.GetDenominatorThreshold();
  return settings;
}

/** Reads what all metrics have. It derives from the class only to name its protected members, and is never made. */
template <typename TMetric>
class CommonSettings : TMetric
{
public:
  static void
  AddTo(MetricSettings & settings, const Job & job, const TMetric & metric)
  {
    using Kind = MetricSettings::Kind;
    const bool hasFixed = metric.GetGradientSourceIncludesFixed();
    const bool hasMoving = metric.GetGradientSourceIncludesMoving();
    if (settings.kind == Kind::Demons ? hasFixed && hasMoving
                                      : !hasMoving || (hasFixed && settings.kind == Kind::Mattes))
    {
      job.Refuse("the metric cannot use that GradientSource. Choose the moving image.");
    }
    if (metric.GetUseFloatingPointCorrection() && settings.kind != Kind::Mattes && !metric.HasLocalSupport())
    {
      job.Refuse(
        "UseFloatingPointCorrection has no device form. Turn it off: a device repeats its results without it.");
    }
    settings.precision = ScalarTypeOf<Value>();
    settings.picksNearest = { PicksNearest(job, *metric.GetFixedInterpolator()),
                              PicksNearest(job, *metric.GetMovingInterpolator()) };
    settings.usesFixedGradient = !hasMoving;
    if (hasMoving ? metric.GetUseMovingImageGradientFilter() : metric.GetUseFixedImageGradientFilter())
    {
      settings.gradientFilter = hasMoving
                                  ? DescribeFilter(job,
                                                   *metric.GetMovingImageGradientFilter(),
                                                   *(metric.*&CommonSettings::m_DefaultMovingImageGradientFilter))
                                  : DescribeFilter(job,
                                                   *metric.GetFixedImageGradientFilter(),
                                                   *(metric.*&CommonSettings::m_DefaultFixedImageGradientFilter));
    }
    else if (hasMoving)
    {
      RequireDifferences<typename TMetric::DefaultMovingImageGradientCalculator>(
        job, *metric.GetMovingImageGradientCalculator());
    }
    else
    {
      RequireDifferences<typename TMetric::DefaultFixedImageGradientCalculator>(
        job, *metric.GetFixedImageGradientCalculator());
    }
  }

private:
  using Value = typename TMetric::InternalComputationValueType;

  template <typename TImage>
  static bool
  PicksNearest(const Job & job, const InterpolateImageFunction<TImage, Value> & interpolator)
  {
    const bool picksNearest = typeid(interpolator) == typeid(NearestNeighborInterpolateImageFunction<TImage, Value>);
    if (!picksNearest && typeid(interpolator) != typeid(LinearInterpolateImageFunction<TImage, Value>))
    {
      job.Refuse(std::string("a ") + interpolator.GetNameOfClass() +
                 " has no device form in a metric. Use the linear or the nearest-neighbour interpolator.");
    }
    return picksNearest;
  }

  template <typename TFilter, typename TGaussian>
  static GradientFilter
  DescribeFilter(const Job & job, const TFilter & filter, const TGaussian & byDefault)
  {
    if (&filter == &byDefault)
    {
      return {};
    }
    const auto * const gaussian =
      typeid(filter) == typeid(TGaussian) ? dynamic_cast<const TGaussian *>(&filter) : nullptr;
    if (!gaussian || !gaussian->GetUseImageDirection())
    {
      job.Refuse("the gradient filter has no device form. Use a GradientRecursiveGaussianImageFilter with "
                 "UseImageDirection, or turn the gradient filter off.");
    }
    return { ToCoordinates(gaussian->GetSigmaArray()), gaussian->GetNormalizeAcrossScale() };
  }

  template <typename TDifferences, typename TCalculator>
  static void
  RequireDifferences(const Job & job, const TCalculator & calculator)
  {
    const auto * const differences =
      typeid(calculator) == typeid(TDifferences) ? dynamic_cast<const TDifferences *>(&calculator) : nullptr;
    if (!differences || !differences->GetUseImageDirection() || PicksNearest(job, *differences->GetInterpolator()))
    {
      job.Refuse("the gradient calculator has no device form. Use the metric's own.");
    }
  }
};

template <typename TStock>
MetricSettings
SettingsOf(const Job & job, const TStock & metric)
{
  MetricSettings settings = OwnSettingsOf(metric);
  CommonSettings<typename TStock::Superclass>::AddTo(settings, job, metric);
  return settings;
}

template <typename TValue, unsigned int VDimension>
OptimizedTransform
DescribeOptimized(const Transform<TValue, VDimension, VDimension> & transform)
{
  const auto jacobianAt = [&transform](const Coordinates & point) {
    typename Transform<TValue, VDimension, VDimension>::JacobianType jacobian;
    transform.ComputeJacobianWithRespectToParameters(ToPoint<TValue, VDimension>(point), jacobian);
    return std::vector<double>(jacobian.begin(), jacobian.end());
  };
  return { DescribeParts(transform), static_cast<std::int64_t>(transform.GetNumberOfParameters()), jacobianAt };
}
} // namespace itk::ocl::v4

#endif
