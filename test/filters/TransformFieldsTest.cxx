// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resampling.h"
#include "support/Transforms.h"

#include "itkOclTransformToDisplacementFieldFilter.h"
#include "itkOclTransformToSpatialJacobianFilter.h"

namespace test
{
namespace
{
using itk::OclRuntime;

template <unsigned int VDimension>
typename Transforms<double, VDimension>::Pointer
AnyTransform(Random & random, const Shape & shape)
{
  using Make = Transforms<double, VDimension>;
  const int kind = random.Integer(0, 4);
  return kind == 0   ? Make::Field(random, shape, true)
         : kind <= 3 ? Make::Spline(random, RandomShapeOver<VDimension>(random, shape), kind, true)
                     : Make::Chain(random, shape, 1);
}

template <typename TFilter>
typename TFilter::Pointer
Sample(const typename TFilter::TransformType * transform, const Shape & shape)
{
  const auto reference = itk::ImageBase<TFilter::ImageDimension>::New();
  SetShape(*reference, shape);
  auto filter = TFilter::New();
  filter->SetTransform(transform);
  filter->SetReferenceImage(reference);
  filter->UseReferenceImageOn();
  filter->Update();
  return filter;
}

template <typename TField>
void
ExpectStockField(const itk::Transform<double, TField::ImageDimension, TField::ImageDimension> * transform,
                 const Shape &                                                                  shape,
                 itk::OclExecutionSite site = itk::OclExecutionSite::Device)
{
  const Snapshot expected(*Sample<itk::TransformToDisplacementFieldFilter<TField>>(transform, shape)->GetOutput());
  const auto     ours = Sample<itk::OclTransformToDisplacementFieldFilter<TField>>(transform, shape);
  EXPECT_TRUE(Matches(Snapshot(*ours->GetOutput()), expected, { 1e-5 * std::max(expected.Range(), shape.spacing[0]) }));
  EXPECT_EQ(ours->GetLastExecutionSite(), site);
}

template <typename TField>
void
SweepDisplacements()
{
  Sweep(10, [](Random & random) {
    const Shape shape = RandomShape(random, TField::ImageDimension);
    ExpectStockField<TField>(AnyTransform<TField::ImageDimension>(random, shape), shape);
  });
}

using Field3 = itk::Image<itk::Vector<float, 3>, 3>;

TEST(DisplacementField, EveryTransform)
{
  SweepDisplacements<itk::OclImage<itk::Vector<double, 2>, 2>>();
  SweepDisplacements<Field3>();
  ExpectStockField<Field3>(
    Transforms<double, 3>::Unknown(false), ShapeOfSize({ 9, 8, 7 }), itk::OclExecutionSite::DeviceWithHostMapping);
}

TEST(DisplacementField, MicroscopyInMetres)
{
  Shape shape = ShapeOfSize({ 9, 8, 7 });
  shape.spacing = { 1e-8, 1e-8, 1e-7 };
  const auto transform = itk::AffineTransform<double, 3>::New();
  transform->Rotate(0, 1, 0.3);
  ExpectStockField<Field3>(transform, shape);
}

/** The reference is the fall-back, which takes differences of the stock TransformPoint(). */
template <typename TImage>
void
ExpectStockJacobians(const itk::Transform<double, TImage::ImageDimension, TImage::ImageDimension> * transform,
                     const Shape &                                                                  shape)
{
  using Filter = itk::OclTransformToSpatialJacobianFilter<TImage>;
  const Snapshot ours(*Sample<Filter>(transform, shape)->GetOutput());

  const std::string selector = OclRuntime::GetDeviceSelector();
  OclRuntime::SetDeviceSelector("no such device");
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  WarningsOf([&] {
    const Snapshot expected(*Sample<Filter>(transform, shape)->GetOutput());
    EXPECT_TRUE(Matches(ours, expected, { 1e-4 * expected.Range() }));
  });
  OclRuntime::SetFallback(itk::OclFallback::Forbid);
  OclRuntime::SetDeviceSelector(selector);
}

template <typename TImage>
void
SweepJacobians()
{
  Sweep(12, [](Random & random) {
    using Make = Transforms<double, TImage::ImageDimension>;
    Shape shape = RandomShape(random, TImage::ImageDimension, 5);
    auto  transform = Make::Field(random, shape, true);
    if (random.OneIn(4))
    {
      // The domain's edges lie on pixels, with no round-off.
      shape = ShapeOfSize({ 17, 9, TImage::ImageDimension == 3 ? 5 : 1 });
      transform = Make::Spline(random, shape, 3, true);
    }
    else if (!random.OneIn(4))
    {
      transform = AnyTransform<TImage::ImageDimension>(random, shape);
      std::for_each_n(
        shape.origin.begin(), TImage::ImageDimension, [&](double & origin) { origin += random.Real(0, 1); });
    }
    ExpectStockJacobians<TImage>(transform, shape);
  });
}

TEST(SpatialJacobian, Matrices)
{
  SweepJacobians<itk::Image<itk::Matrix<float, 2, 2>, 2>>();
}

TEST(SpatialJacobian, Determinants)
{
  SweepJacobians<itk::Image<float, 3>>();
}

TEST(SmallCases, SpatialJacobians)
{
  Random      random(1);
  const Shape shape = ShapeOfSize({ 17, 9, 5 });
  ExpectStockJacobians<itk::Image<float, 3>>(Transforms<double, 3>::Spline(random, shape, 3, true), shape);
}

TEST(SpatialJacobian, OfLongChains)
{
  using Make = Transforms<double, 3>;
  const Shape shape = ShapeOfSize({ 9, 8, 7 });
  for (const int length : { 3, 10, 64 })
  {
    // The splines reach well past the image, so that no point comes near the edge of a domain.
    Shape domain = ShapeOfSize({ 60, 60, 60 });
    domain.origin = { -25, -25, -25 };
    Random        random(length);
    Make::Pointer chain = Make::Compose({});
    for (int step = 0; step < length; ++step)
    {
      // The longest has splines of one order, which compile differently from a mixture.
      const auto spline = Make::Spline(random, domain, length == 64 ? 3 : 2 + step % 2, true);
      auto       parameters = spline->GetParameters();
      parameters /= parameters.inf_norm();
      spline->SetParametersByValue(parameters);
      chain = step % 5 == 4 ? Make::Add(chain, spline) : Make::Compose({ spline, chain });
    }
    ExpectStockField<Field3>(chain, shape);
    ExpectStockJacobians<itk::Image<float, 3>>(chain, shape);
  }
}

TEST(SpatialJacobian, OfAnAffineTransformIsItsMatrix)
{
  Random      random(1);
  const Shape shape = RandomShape(random, 2);
  const auto  transform = RandomAffine<double, 2>(random, shape);
  const auto  filter =
    Sample<itk::OclTransformToSpatialJacobianFilter<itk::Image<itk::Matrix<float, 2, 2>, 2>>>(transform, shape);
  for (unsigned int entry = 0; entry < 4; ++entry)
  {
    EXPECT_FLOAT_EQ((*filter->GetOutput()->GetBufferPointer())(entry / 2, entry % 2),
                    transform->GetMatrix()(entry / 2, entry % 2));
  }
}
} // namespace
} // namespace test
