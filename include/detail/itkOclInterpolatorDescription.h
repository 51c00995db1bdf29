// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclInterpolatorDescription_h
#define itkOclInterpolatorDescription_h

#include "detail/itkOclImageLayout.h"
#include "detail/itkOclResampleOps.h"

#include "itkBSplineInterpolateImageFunction.h"
#include "itkConstantBoundaryCondition.h"
#include "itkLabelImageGaussianInterpolateImageFunction.h"
#include "itkLinearInterpolateImageFunction.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkWindowedSincInterpolateImageFunction.h"

#include <optional>

/** \file
 * Describes ITK's interpolators in the plain terms of the compiled operations. */

namespace itk::ocl
{
/** Matches by exact type, because a subclass may compute anything. */
template <typename TImage, typename TCoordinate>
class InterpolatorMatcher
{
public:
  using InterpolatorType = InterpolateImageFunction<TImage, TCoordinate>;

  /** Empty if the interpolator has no device form. */
  static std::optional<Interpolation>
  Describe(const InterpolatorType & interpolator, const TImage & image)
  {
    InterpolatorMatcher matcher(interpolator);
    bool isKnown = matcher.Is<LinearInterpolateImageFunction<TImage, TCoordinate>>(InterpolatorKind::Linear) ||
                   matcher.Is<NearestNeighborInterpolateImageFunction<TImage, TCoordinate>>(InterpolatorKind::Nearest);
    if constexpr (std::is_same_v<typename TImage::PixelType, typename TImage::InternalPixelType>)
    {
      isKnown = isKnown || matcher.IsSinc<2>() || matcher.IsSinc<3>() || matcher.IsSinc<4>() || matcher.IsSinc<5>();
    }
    if constexpr (std::is_arithmetic_v<typename TImage::PixelType>)
    {
      isKnown = isKnown || matcher.IsSpline<double>() || matcher.IsSpline<float>() || matcher.IsGaussian(image);
    }
    return isKnown ? std::optional(matcher.m_Result) : std::nullopt;
  }

private:
  explicit InterpolatorMatcher(const InterpolatorType & interpolator)
    : m_Interpolator(interpolator)
  {}

  template <typename TExact>
  bool
  Is(InterpolatorKind kind)
  {
    return this->Is(typeid(TExact), kind);
  }

  bool
  Is(const std::type_info & type, InterpolatorKind kind)
  {
    m_Result.kind = kind;
    return typeid(m_Interpolator) == type;
  }

  template <typename TCoefficient>
  bool
  IsSpline()
  {
    using Spline = BSplineInterpolateImageFunction<TImage, TCoordinate, TCoefficient>;
    if (!this->Is<Spline>(InterpolatorKind::BSpline))
    {
      return false;
    }
    m_Result.splineOrder = static_cast<const Spline &>(m_Interpolator).GetSplineOrder();
    return true;
  }

  bool
  IsGaussian(const TImage & image)
  {
    using Gaussian = GaussianInterpolateImageFunction<TImage, TCoordinate>;
    if (!this->Is<Gaussian>(InterpolatorKind::Gaussian) &&
        !this->Is<LabelImageGaussianInterpolateImageFunction<TImage, TCoordinate>>(InterpolatorKind::LabelGaussian))
    {
      return false;
    }
    const auto & gaussian = static_cast<const Gaussian &>(m_Interpolator);
    for (unsigned int axis = 0; axis < DeviceAxes(TImage::ImageDimension); ++axis)
    {
      m_Result.sigmas[axis] = gaussian.GetSigma()[axis] / image.GetSpacing()[axis];
      m_Result.cutOffs[axis] = gaussian.GetSigma()[axis] * gaussian.GetAlpha() / image.GetSpacing()[axis];
    }
    return true;
  }

  template <unsigned int VRadius, typename TWindow, typename TBoundary>
  using Sinc = WindowedSincInterpolateImageFunction<TImage, VRadius, TWindow, TBoundary, TCoordinate>;

  /** In the order of SincWindow. */
  template <unsigned int VRadius, typename TBoundary, typename TReal>
  bool
  HasSincWindow(bool padsWithZero)
  {
    const std::type_info * const types[] = {
      &typeid(Sinc<VRadius, Function::BlackmanWindowFunction<VRadius, TReal, TReal>, TBoundary>),
      &typeid(Sinc<VRadius, Function::CosineWindowFunction<VRadius, TReal, TReal>, TBoundary>),
      &typeid(Sinc<VRadius, Function::HammingWindowFunction<VRadius, TReal, TReal>, TBoundary>),
      &typeid(Sinc<VRadius, Function::LanczosWindowFunction<VRadius, TReal, TReal>, TBoundary>),
      &typeid(Sinc<VRadius, Function::WelchWindowFunction<VRadius, TReal, TReal>, TBoundary>)
    };
    for (std::size_t window = 0; window < std::size(types); ++window)
    {
      if (this->Is(*types[window], InterpolatorKind::WindowedSinc))
      {
        m_Result.sincRadius = VRadius;
        m_Result.window = static_cast<SincWindow>(window);
        m_Result.padsWithZero = padsWithZero;
        return true;
      }
    }
    return false;
  }

  template <unsigned int VRadius>
  bool
  IsSinc()
  {
    using Repeating = ZeroFluxNeumannBoundaryCondition<TImage>;
    using Padding = ConstantBoundaryCondition<TImage>;
    return this->HasSincWindow<VRadius, Repeating, double>(false) ||
           this->HasSincWindow<VRadius, Padding, double>(true) ||
           this->HasSincWindow<VRadius, Repeating, TCoordinate>(false) ||
           this->HasSincWindow<VRadius, Padding, TCoordinate>(true);
  }

  const InterpolatorType & m_Interpolator;
  Interpolation            m_Result;
};
} // namespace itk::ocl

#endif
