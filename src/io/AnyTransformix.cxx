// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/AnyTransformix.h"

#include "io/Frames.h"
#include "io/ItkImages.h"
#include "io/ResampleComponents.h"
#include "io/SeriesTransformix.h"
#include "itkOclTransformix.h"

namespace itk::ocl::io
{
namespace
{
template <unsigned int D>
std::shared_ptr<const OclTransformix<D>>
MakeTyped(const OclAnyTransform & transform, const AnyGrid & output, const OclParameterMap & settings)
{
  return std::make_shared<OclTransformix<D>>(
    dynamic_cast<const Transform<double, D, D> &>(transform), *ImageOnGrid<ImageBase<D>>(output), settings);
}

template <unsigned int D>
OclAnyTransform::Pointer
PhysicalTransformOf(const OclTransformix<D> & transformix, const AnyGrid & moving)
{
  return transformix.GetPhysicalTransform(*ImageOnGrid<ImageBase<D>>(moving)).GetPointer();
}

template <unsigned int D>
AnyImage
ResampleTyped(OclTransformix<D>                      transformix,
              const AnyImage &                       moving,
              const std::pair<AnyGrid, Box> &        part,
              ScalarType                             resultType,
              const AnyTransformix::FilterCallback & callback,
              bool                                   hasNonFinite)
{
  const FinalInterpolation & settings = transformix.GetInterpolation();
  const Conversion           conversion{ resultType,
                               settings.internalType == ScalarType::Float64,
                               settings.splineOrder == 0,
                               !IsFloating(resultType),
                               settings.defaultValue,
                               hasNonFinite && settings.splineOrder > 1 && IsFloating(settings.internalType) };
  if (conversion.Truncates && !IsFloating(moving.GetPixelFormat().Type))
  {
    transformix.KeepFractions();
  }
  transformix.SetFilterCallback(callback);
  return ResampleComponents(moving, conversion, [&](const AnyImage & values, double defaultValue) {
    const auto resample = [&](auto zero) {
      const auto image = ViewAsItkImage<Image<decltype(zero), D>>(values, DropFlatAxes(FrameGridOf(part.first), D));
      image->SetRegions(ChangeDimension<D>(part.second));
      return FromItkImage(*transformix.ResampleImage(*image));
    };
    transformix.SetDefaultPixelValue(defaultValue);
    return values.GetPixelFormat().Type == ScalarType::Float32 ? resample(0.0F) : resample(0.0);
  });
}

template <unsigned int D>
std::shared_ptr<const OclTransformix<D>>
CropTyped(OclTransformix<D> transformix, const Box & output)
{
  transformix.CropOutputGrid(ChangeDimension<D>(output));
  return std::make_shared<OclTransformix<D>>(std::move(transformix));
}

template <unsigned int D>
Box
MovingBoxOf(const OclTransformix<D> & transformix, const AnyGrid & moving, const Box & output)
{
  return ChangeDimension<MaximumDimension>(transformix.FindMovingRegion(
    *ImageOnGrid<ImageBase<D>>(DropFlatAxes(FrameGridOf(moving), D)), ChangeDimension<D>(output)));
}

template <unsigned int D>
AnyImage
SampleTyped(OclTransformix<D> transformix, TransformQuantity quantity, const AnyTransformix::FilterCallback & callback)
{
  transformix.SetFilterCallback(callback);
  if (quantity == TransformQuantity::Displacement)
  {
    return FromItkImage(*transformix.ComputeDisplacementField());
  }
  return quantity == TransformQuantity::JacobianDeterminant
           ? FromItkImage(*transformix.ComputeSpatialJacobian())
           : FromItkImage(*transformix.template ComputeSpatialJacobian<Image<Matrix<float, D, D>, D>>());
}
} // namespace

PixelFormat
FormatOf(TransformQuantity quantity, unsigned int dimension)
{
  if (quantity == TransformQuantity::JacobianDeterminant)
  {
    return { ScalarType::Float32 };
  }
  return { ScalarType::Float32,
           quantity == TransformQuantity::Displacement ? dimension : dimension * dimension,
           IOPixelEnum::VECTOR };
}

void
RequireSampleable(TransformQuantity quantity, bool isSeries)
{
  if (isSeries && quantity == TransformQuantity::JacobianMatrix)
  {
    throw std::runtime_error("a series has no Jacobian matrix here, because its frames need not join smoothly in time; "
                             "ask for the determinant, with -jac");
  }
}

AnyTransformix::AnyTransformix(const OclTransformChain & chain, const OclParameterMap & settings)
{
  if (chain.IsSeries())
  {
    const AnyGrid output =
      chain.GetDimension() == 3 ? AnyGridOf(*chain.GetOutputGrid<3>()) : AnyGridOf(*chain.GetOutputGrid<4>());
    m_Series = std::make_shared<const SeriesTransformix>(
      *chain.GetAnyTransform(), output, settings, chain.UsesDirectionCosines());
  }
  else if (chain.GetDimension() == 2)
  {
    m_Transformix = std::make_shared<const OclTransformix<2>>(chain, settings);
  }
  else
  {
    m_Transformix = std::make_shared<const OclTransformix<3>>(chain, settings);
  }
}

AnyTransformix::AnyTransformix(const OclAnyTransform & transform,
                               const AnyGrid &         output,
                               const OclParameterMap & settings)
{
  if (elx::FramesOf(transform))
  {
    m_Series = std::make_shared<const SeriesTransformix>(transform, output, settings, true);
  }
  else if (transform.GetInputSpaceDimension() == 2)
  {
    m_Transformix = MakeTyped<2>(transform, output, settings);
  }
  else
  {
    m_Transformix = MakeTyped<3>(transform, output, settings);
  }
}

AnyGrid
AnyTransformix::GetOutputGrid() const
{
  return m_Series ? m_Series->GetOutputGrid()
                  : std::visit([](const auto & typed) { return AnyGridOf(typed->GetOutputGrid()); }, m_Transformix);
}

OclAnyTransform::Pointer
AnyTransformix::GetPhysicalTransform(const AnyGrid & moving) const
{
  return m_Series ? m_Series->GetPhysicalTransform(moving)
                  : std::visit([&](const auto & typed) { return PhysicalTransformOf(*typed, moving); }, m_Transformix);
}

AnyImage
AnyTransformix::ResampleImage(const AnyImage &       moving,
                              ScalarType             resultType,
                              const FilterCallback & callback,
                              bool                   hasNonFinite) const
{
  const auto part = m_MovingPart.value_or(std::pair(moving.GetGrid(), BoxOf(moving.GetGrid())));
  return m_Series ? m_Series->ResampleImage(moving, resultType, callback, hasNonFinite)
                  : std::visit(
                      [&](const auto & typed) {
                        return ResampleTyped(*typed, moving, part, resultType, callback, hasNonFinite);
                      },
                      m_Transformix);
}

AnyTransformix
AnyTransformix::Crop(const Box & output) const
{
  AnyTransformix part = *this;
  std::visit([&](auto & typed) { typed = CropTyped(*typed, output); }, part.m_Transformix);
  return part;
}

Box
AnyTransformix::FindMovingBox(const AnyGrid & moving, const Box & output) const
{
  Box input = std::visit([&](const auto & typed) { return MovingBoxOf(*typed, moving, output); }, m_Transformix);
  input.SetIndex(TimeAxis, output.GetIndex(TimeAxis));
  input.SetSize(TimeAxis, output.GetSize(TimeAxis));
  return input;
}

AnyImage
AnyTransformix::Sample(TransformQuantity quantity, const FilterCallback & callback) const
{
  return m_Series
           ? m_Series->Sample(quantity, callback)
           : std::visit([&](const auto & typed) { return SampleTyped(*typed, quantity, callback); }, m_Transformix);
}
} // namespace itk::ocl::io
