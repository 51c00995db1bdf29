// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/KernelSplines.h"

#include "detail/itkOclTransformDescription.h"
#include "mapping/Bounds.h"

#include "itkElasticBodyReciprocalSplineKernelTransform.h"
#include "itkElasticBodySplineKernelTransform.h"
#include "itkThinPlateR2LogRSplineKernelTransform.h"
#include "itkThinPlateSplineKernelTransform.h"
#include "itkVolumeSplineKernelTransform.h"

#include <cmath>

namespace itk::ocl
{
namespace
{
/** ITK keeps a spline's coefficients for its subclasses. */
template <unsigned int VDimension>
struct Coefficients : KernelTransform<double, VDimension>
{
  using KernelTransform<double, VDimension>::m_AMatrix;
  using KernelTransform<double, VDimension>::m_BVector;
  using KernelTransform<double, VDimension>::m_DMatrix;
};

/** `shape` is the first node of the deformation. */
template <unsigned int VDimension>
void
DescribeKernelSpline(const TransformBaseTemplate<double> & transform, const Coordinates & shape, TransformTree & tree)
{
  const auto & spline = static_cast<const KernelTransform<double, VDimension> &>(transform);
  const auto & weights = spline.*(&Coefficients<VDimension>::m_DMatrix);
  const auto & points = spline.GetSourceLandmarks()->GetPoints()->CastToSTLConstContainer();
  if (points.empty() || weights.cols() != points.size() || !weights.is_finite())
  {
    return;
  }

  tree.affine = Affine::Identity();
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    tree.affine.offset[row] = (spline.*(&Coefficients<VDimension>::m_BVector))[row];
    for (unsigned int column = 0; column < VDimension; ++column)
    {
      tree.affine.matrix[row][column] += (spline.*(&Coefficients<VDimension>::m_AMatrix))(row, column);
    }
  }

  std::vector<Coordinates> landmarks(points.size());
  std::transform(points.begin(), points.end(), landmarks.begin(), ToCoordinates<double, VDimension>);
  const Affine toIndex = MapIntoUnitBall(landmarks, VDimension);
  const double unit = 1 / toIndex.matrix[0][0];
  const auto   nodes = std::make_shared<std::vector<Coordinates>>(1, shape);
  for (unsigned int number = 0; number < landmarks.size(); ++number)
  {
    const Coordinates index = toIndex(landmarks[number]);
    Coordinates       weight{};
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      weight[axis] = weights(axis, number) * std::pow(unit, VDimension == 2 ? 2 : shape[2]);

      // The unit comes out of the thin plate's logarithm as a multiple of r^2, of which only a constant does not
      // cancel.
      tree.affine.offset[axis] +=
        VDimension == 2 ? weight[axis] * std::log(unit) * (index[0] * index[0] + index[1] * index[1]) : 0;
    }
    nodes->insert(nodes->end(), { index, weight });
  }

  Deformation & deformation = tree.deformation;
  deformation.kind = Deformation::Kind::Landmarks;
  deformation.grid.region.size[0] = static_cast<std::int64_t>(nodes->size());
  deformation.grid.pointToIndex = toIndex;
  deformation.stride = MaximumDimension;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    deformation.components[axis] = &nodes->front()[axis];
  }
  deformation.stockIndex = toIndex;
  deformation.storage = nodes;
  tree.kind = TransformTree::Kind::KernelSpline;
}
} // namespace

Affine
MapIntoUnitBall(const std::vector<Coordinates> & points, unsigned int dimension)
{
  Bounds bounds;
  std::for_each(points.begin(), points.end(), [&bounds](const Coordinates & point) { bounds.Include(point); });
  const auto & [low, high] = bounds;
  const double diagonal = std::hypot(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
  Affine       map;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    map.matrix[axis][axis] = diagonal > 0 ? 1 / diagonal : 1;
    map.offset[axis] = -map.matrix[axis][axis] * (low[axis] + high[axis]) / 2;
  }
  return map;
}

void
RecognizeKernelSpline(const TransformBaseTemplate<double> & transform, TransformTree & tree)
{
  using Elastic = ElasticBodySplineKernelTransform<double, 3>;
  using Reciprocal = ElasticBodyReciprocalSplineKernelTransform<double, 3>;

  const std::type_info & type = typeid(transform);
  if (type == typeid(ThinPlateR2LogRSplineKernelTransform<double, 2>))
  {
    DescribeKernelSpline<2>(transform, {}, tree);
  }
  else if (type == typeid(ThinPlateSplineKernelTransform<double, 3>))
  {
    DescribeKernelSpline<3>(transform, { 1, 0, 1 }, tree);
  }
  else if (type == typeid(VolumeSplineKernelTransform<double, 3>))
  {
    DescribeKernelSpline<3>(transform, { 1, 0, 3 }, tree);
  }
  else if (type == typeid(Elastic))
  {
    DescribeKernelSpline<3>(transform, { static_cast<const Elastic &>(transform).GetAlpha(), -3, 3 }, tree);
  }
  else if (type == typeid(Reciprocal))
  {
    DescribeKernelSpline<3>(transform, { static_cast<const Reciprocal &>(transform).GetAlpha(), -1, 1 }, tree);
  }
}
} // namespace itk::ocl
