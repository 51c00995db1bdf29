// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Transforms.h"

#include "support/Resampling.h"

#include "itkOclAdditiveTransform.h"

#include "itkBSplineTransform.h"
#include "itkCompositeTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkVectorNearestNeighborInterpolateImageFunction.h"

namespace test
{
namespace
{
template <typename TSpline>
typename TSpline::Pointer
MakeSpline(Random & random, const Shape & domain)
{
  constexpr unsigned int dimension = TSpline::SpaceDimension;
  const auto             outline = itk::ImageBase<dimension>::New();
  SetShape(*outline, domain);
  typename TSpline::PhysicalDimensionsType lengths;
  typename TSpline::MeshSizeType           mesh;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    lengths[axis] = domain.spacing[axis] * std::max<double>(domain.region.size[axis] - 1, 1);
    mesh[axis] = random.Integer(1, 1 + static_cast<int>(domain.region.size[axis] / 4));
  }

  auto spline = TSpline::New();
  spline->SetTransformDomainOrigin(ocl::PointOfPixel(*outline, domain.region.index));
  spline->SetTransformDomainDirection(outline->GetDirection());
  spline->SetTransformDomainPhysicalDimensions(lengths);
  spline->SetTransformDomainMeshSize(mesh);
  typename TSpline::ParametersType parameters(spline->GetNumberOfParameters());
  std::generate(parameters.begin(), parameters.end(), [&] { return random.Real(-2, 2); });
  spline->SetParametersByValue(parameters);
  return spline;
}

template <typename TValue, unsigned int VDimension>
class BendingTransform : public itk::AffineTransform<TValue, VDimension>
{
public:
  using Pointer = itk::SmartPointer<BendingTransform>;
  using PointType = itk::Point<TValue, VDimension>;
  using Category = itk::TransformBaseTemplateEnums::TransformCategory;
  itkSimpleNewMacro(BendingTransform);

  PointType
  TransformPoint(const PointType & point) const override
  {
    PointType bent = point;
    bent[0] += 2 * std::sin(point[1] / 3);
    return bent;
  }

  Category
  GetTransformCategory() const override
  {
    return claimsLinearity ? Category::Linear : Category::UnknownTransformCategory;
  }

  bool
  IsLinear() const override
  {
    return claimsLinearity;
  }

  bool claimsLinearity{};
};
} // namespace

template <typename TValue, unsigned int VDimension>
auto
Transforms<TValue, VDimension>::Spline(Random & random, const Shape & shape, int order, bool fitsShape) -> Pointer
{
  const Shape domain = fitsShape ? shape : RandomShapeOver<VDimension>(random, shape);
  switch (order)
  {
    case 1:
      return MakeSpline<itk::BSplineTransform<TValue, VDimension, 1>>(random, domain);
    case 2:
      return MakeSpline<itk::BSplineTransform<TValue, VDimension, 2>>(random, domain);
    default:
      return MakeSpline<itk::BSplineTransform<TValue, VDimension, 3>>(random, domain);
  }
}

template <typename TValue, unsigned int VDimension>
auto
Transforms<TValue, VDimension>::Field(Random & random, const Shape & shape, bool isLinear) -> Pointer
{
  using Transform = itk::DisplacementFieldTransform<TValue, VDimension>;
  using Image = typename Transform::DisplacementFieldType;
  const auto field = MakeImage<Image>(random, shape);
  std::for_each_n(field->GetBufferPointer(), shape.region.PixelCount(), [](auto & vector) { vector /= 70000; });
  const auto transform = Transform::New();
  if (!isLinear)
  {
    transform->SetInterpolator(itk::VectorNearestNeighborInterpolateImageFunction<Image, TValue>::New());
  }
  transform->SetDisplacementField(field);
  return transform;
}

template <typename TValue, unsigned int VDimension>
auto
Transforms<TValue, VDimension>::Compose(const std::vector<Pointer> & parts) -> Pointer
{
  const auto composite = itk::CompositeTransform<TValue, VDimension>::New();
  for (const Pointer & part : parts)
  {
    composite->AddTransform(part);
  }
  return composite;
}

template <typename TValue, unsigned int VDimension>
auto
Transforms<TValue, VDimension>::Add(const Pointer & first, const Pointer & second) -> Pointer
{
  const auto sum = itk::OclAdditiveTransform<TValue, VDimension>::New();
  sum->SetFirstTransform(first);
  sum->SetSecondTransform(second);
  return sum;
}

template <typename TValue, unsigned int VDimension>
auto
Transforms<TValue, VDimension>::Chain(Random & random, const Shape & shape, int depth) -> Pointer
{
  if (depth > 0)
  {
    const Pointer first = Chain(random, shape, random.Integer(0, depth - 1));
    const Pointer second = Chain(random, shape, depth - 1);
    return random.OneIn(3) ? Add(first, second) : Compose({ first, second });
  }
  switch (random.Integer(0, 2))
  {
    case 0:
      return RandomAffine<TValue, VDimension>(random, shape);
    case 1:
      return Spline(random, shape, 3, false);
    default:
      return Field(random, RandomShapeOver<VDimension>(random, shape), true);
  }
}

template <typename TValue, unsigned int VDimension>
auto
Transforms<TValue, VDimension>::Unknown(bool claimsLinearity) -> Pointer
{
  const auto transform = BendingTransform<TValue, VDimension>::New();
  transform->claimsLinearity = claimsLinearity;
  return transform;
}

template struct Transforms<double, 2>;
template struct Transforms<double, 3>;
template struct Transforms<float, 3>;
} // namespace test
