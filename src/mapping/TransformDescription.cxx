// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclTransformDescription.h"

#include "detail/itkOclDataManager.h"
#include "itkOclAdditiveTransform.h"

#include "itkBSplineExponentialDiffeomorphicTransform.h"
#include "itkBSplineSmoothingOnUpdateDisplacementFieldTransform.h"
#include "itkBSplineTransform.h"
#include "itkCompositeTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkGaussianExponentialDiffeomorphicTransform.h"
#include "itkGaussianSmoothingOnUpdateDisplacementFieldTransform.h"
#include "itkVectorLinearInterpolateImageFunction.h"
#include "itkVectorNearestNeighborInterpolateImageFunction.h"
#include "mapping/KernelSplines.h"

#include <mutex>

namespace itk::ocl
{
namespace
{
Affine
ProbeAffine(const PointMap & map)
{
  // So far out, the offset is lost in round-off and the matrix comes back to the last bit.
  constexpr double distance = 0x1p80;
  Affine           affine;
  affine.offset = map({});
  for (unsigned int column = 0; column < MaximumDimension; ++column)
  {
    Coordinates point{};
    point[column] = distance;
    const Coordinates mapped = map(point);
    for (unsigned int row = 0; row < MaximumDimension; ++row)
    {
      affine.matrix[row][column] = (mapped[row] - affine.offset[row]) / distance;
    }
  }
  return affine;
}

/** Fails for a subclass of a linear transform that is not linear itself, and for parameters that are not finite. */
bool
Reproduces(const Affine & affine, const PointMap & map, double tolerance)
{
  const Coordinates probe{ 17.25, -41.5, 29.75, 7.125 };
  const Coordinates expected = map(probe);
  const Coordinates found = affine(probe);
  for (unsigned int row = 0; row < MaximumDimension; ++row)
  {
    if (!(std::abs(found[row] - expected[row]) <=
          tolerance * (100 + std::abs(affine.offset[row]) + std::abs(expected[row]))))
    {
      return false;
    }
  }
  return true;
}

/** A subclass may map points in any way, so only the exact type counts. */
template <typename TExact, typename TBase>
const TExact *
AsExactly(const TBase * object)
{
  return object && typeid(*object) == typeid(TExact) ? static_cast<const TExact *>(object) : nullptr;
}

template <unsigned int VOrder, typename TValue, unsigned int VDimension>
void
RecognizeSpline(const Transform<TValue, VDimension, VDimension> & transform, TransformTree & tree)
{
  const auto * const spline = AsExactly<BSplineTransform<TValue, VDimension, VOrder>>(&transform);
  if (!spline || !spline->GetCoefficientImages()[0]->GetBufferPointer())
  {
    return;
  }
  const auto    images = spline->GetCoefficientImages();
  Deformation & deformation = tree.deformation;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    deformation.components[axis] = images[axis]->GetBufferPointer();
  }
  deformation.kind = static_cast<Deformation::Kind>(VOrder);
  deformation.type = ScalarTypeOf<TValue>();
  deformation.grid = GridOf(*images[0]);
  deformation.stockIndex = [nodes = images[0].GetPointer()](const Coordinates & point) {
    auto position = PositionOfPoint(*nodes, ToPoint<TValue, VDimension>(point));
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      // ITK counts the domain's far edge, give or take four ulps, as inside.
      const TValue edge = nodes->GetLargestPossibleRegion().GetSize(axis) - (VOrder + 1) / TValue{ 2 };
      position[axis] =
        Math::FloatAlmostEqual(position[axis], edge, 4) ? std::nextafter(edge, TValue{ 0 }) : position[axis];
    }
    return ToCoordinates(position);
  };
  tree.kind =
    deformation.grid.region.index == Extent{} ? TransformTree::Kind::Deformation : TransformTree::Kind::Opaque;
}

/** ITK's interpolators read pixels through calls that are not virtual, and so would not download an OclImage. */
template <typename TStock>
class DownloadingInterpolator final : public TStock
{
public:
  using Pointer = SmartPointer<DownloadingInterpolator>;
  itkNewMacro(DownloadingInterpolator);

  typename TStock::OutputType
  EvaluateAtContinuousIndex(const typename TStock::ContinuousIndexType & index) const override
  {
    this->GetInputImage()->GetBufferPointer();
    return TStock::EvaluateAtContinuousIndex(index);
  }

  typename TStock::OutputType
  EvaluateAtIndex(const typename TStock::IndexType & index) const override
  {
    this->GetInputImage()->GetBufferPointer();
    return TStock::EvaluateAtIndex(index);
  }
};

/** Whether the transform interpolates as TStock does. If so, TransformPoint() is made safe for a field on a device. */
template <typename TStock, typename TFieldTransform>
bool
RecognizeInterpolator(const TFieldTransform & transform, bool isOnDevice)
{
  // Filters on several threads may share the transform.
  static std::mutex     mutex;
  const std::lock_guard lock(mutex);
  const bool            isStock = AsExactly<TStock>(transform.GetInterpolator());
  if (isStock && isOnDevice)
  {
    const_cast<TFieldTransform &>(transform).SetInterpolator(DownloadingInterpolator<TStock>::New());
  }
  return isStock || AsExactly<DownloadingInterpolator<TStock>>(transform.GetInterpolator());
}

/** The subclasses that are named here differ only in how an optimizer's step changes the field. */
template <typename TValue, unsigned int VDimension>
bool
MapsByFieldAlone(const Transform<TValue, VDimension, VDimension> & transform)
{
  const std::array types{ &typeid(DisplacementFieldTransform<TValue, VDimension>),
                          &typeid(GaussianSmoothingOnUpdateDisplacementFieldTransform<TValue, VDimension>),
                          &typeid(BSplineSmoothingOnUpdateDisplacementFieldTransform<TValue, VDimension>),
                          &typeid(GaussianExponentialDiffeomorphicTransform<TValue, VDimension>),
                          &typeid(BSplineExponentialDiffeomorphicTransform<TValue, VDimension>) };
  return std::any_of(
    types.begin(), types.end(), [&transform](const auto * type) { return *type == typeid(transform); });
}

template <typename TValue, unsigned int VDimension>
void
RecognizeField(const Transform<TValue, VDimension, VDimension> & transform, TransformTree & tree)
{
  using FieldTransform = DisplacementFieldTransform<TValue, VDimension>;
  using Field = typename FieldTransform::DisplacementFieldType;
  const auto * const  fieldTransform = dynamic_cast<const FieldTransform *>(&transform);
  const Field * const field = fieldTransform ? fieldTransform->GetDisplacementField() : nullptr;
  if (!field || field->GetBufferedRegion().GetNumberOfPixels() == 0)
  {
    return;
  }
  const auto * const manager = dynamic_cast<const OclDataManager *>(field->GetPixelContainer());
  const bool         isExact = MapsByFieldAlone(transform);
  const bool         isOnDevice = manager && manager->IsOnDevice();
  const bool         isLinear =
    isExact && RecognizeInterpolator<VectorLinearInterpolateImageFunction<Field, TValue>>(*fieldTransform, isOnDevice);
  const bool hasDeviceForm =
    isLinear || (isExact && RecognizeInterpolator<VectorNearestNeighborInterpolateImageFunction<Field, TValue>>(
                              *fieldTransform, isOnDevice));

  Deformation & deformation = tree.deformation;
  if (hasDeviceForm && isOnDevice)
  {
    deformation.findOnDevice = [manager, layout = LayoutOf(*field)] {
      return Volume{ layout, manager->GetDeviceVolume().buffer };
    };
    deformation.findOnHost = [field] { return field->GetBufferPointer(); };
  }
  else
  {
    // This downloads the field, also for the stock code.
    const auto * const nodes = field->GetBufferPointer();
    if (!nodes || !hasDeviceForm)
    {
      return;
    }
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      deformation.components[axis] = nodes->GetDataPointer() + axis;
    }
  }
  deformation.kind = isLinear ? Deformation::Kind::LinearField : Deformation::Kind::NearestField;
  deformation.type = ScalarTypeOf<TValue>();
  deformation.stride = VDimension;
  deformation.grid = GridOf(*field);
  deformation.grid.region = ToRegion(field->GetBufferedRegion());
  deformation.stockIndex = [field](const Coordinates & point) {
    return ToCoordinates(PositionOfPoint(*field, ToPoint<TValue, VDimension>(point)));
  };
  tree.kind = TransformTree::Kind::Deformation;
}

template <typename TValue, unsigned int VDimension>
void
RecognizeCombination(const Transform<TValue, VDimension, VDimension> & transform, TransformTree & tree)
{
  if (const auto * const composite = AsExactly<CompositeTransform<TValue, VDimension>>(&transform))
  {
    tree.kind = TransformTree::Kind::Sequence;
    for (SizeValueType index = composite->GetNumberOfTransforms(); index-- > 0;)
    {
      tree.parts.push_back(DescribeParts(*composite->GetNthTransformConstPointer(index)));
    }
  }
  const auto * const sum = AsExactly<OclAdditiveTransform<TValue, VDimension>>(&transform);
  if (sum && sum->GetFirstTransform() && sum->GetSecondTransform())
  {
    tree.kind = TransformTree::Kind::Sum;
    tree.parts.push_back(DescribeParts(*sum->GetFirstTransform()));
    tree.parts.push_back(DescribeParts(*sum->GetSecondTransform()));
  }
}
} // namespace

TransformTree
DescribePointMap(PointMap map, bool claimsLinearity, ScalarType precision)
{
  TransformTree tree;
  tree.stockMap = std::move(map);
  if (claimsLinearity)
  {
    tree.affine = ProbeAffine(tree.stockMap);
    const bool isLinear = Reproduces(tree.affine, tree.stockMap, precision == ScalarType::Float32 ? 1e-3 : 1e-9);
    tree.kind = isLinear ? TransformTree::Kind::Linear : TransformTree::Kind::Opaque;
  }
  return tree;
}

template <typename TValue, unsigned int VDimension>
TransformTree
DescribeParts(const Transform<TValue, VDimension, VDimension> & transform)
{
  TransformTree tree = DescribeAsWhole(transform);
  if (!transform.IsLinear())
  {
    RecognizeSpline<1>(transform, tree);
    RecognizeSpline<2>(transform, tree);
    RecognizeSpline<3>(transform, tree);
    RecognizeField(transform, tree);
    RecognizeCombination(transform, tree);
    if constexpr (std::is_same_v<TValue, double>)
    {
      RecognizeKernelSpline(transform, tree);
    }
  }
  return tree;
}

template TransformTree
DescribeParts(const Transform<float, 1, 1> &);
template TransformTree
DescribeParts(const Transform<float, 2, 2> &);
template TransformTree
DescribeParts(const Transform<float, 3, 3> &);
template TransformTree
DescribeParts(const Transform<float, 4, 4> &);
template TransformTree
DescribeParts(const Transform<double, 1, 1> &);
template TransformTree
DescribeParts(const Transform<double, 2, 2> &);
template TransformTree
DescribeParts(const Transform<double, 3, 3> &);
template TransformTree
DescribeParts(const Transform<double, 4, 4> &);
} // namespace itk::ocl
