// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_test_v4_Metrics_h
#define OclImaging_test_v4_Metrics_h

#include "v4/Scene.h"

#include "itkOclANTSNeighborhoodCorrelationImageToImageMetricv4.h"
#include "itkOclCorrelationImageToImageMetricv4.h"
#include "itkOclMattesMutualInformationImageToImageMetricv4.h"
#include "itkOclMeanSquaresImageToImageMetricv4.h"

namespace test
{
enum class Kind : std::uint8_t
{
  MeanSquares,
  Correlation,
  Neighborhood,
  Mattes,
  Demons
};

template <template <typename...> class TMetric, typename TScene>
using MetricFor =
  TMetric<typename TScene::Image, typename TScene::Image, typename TScene::Image, typename TScene::Value>;

template <typename TScene>
using AnyMetric = MetricFor<itk::ImageToImageMetricv4, TScene>;

/** The variant chooses the radius or the bins. On one thread, stock ITK has no races and repeats its sums. */
template <typename TScene>
typename AnyMetric<TScene>::Pointer
MakeMetric(Kind kind, bool isOurs, unsigned int variant = 0);

/** Several fall on one voxel, and all lie inside the fixed image. */
template <typename TScene>
auto
MakePoints(const TScene & scene)
{
  const auto      points = AnyMetric<TScene>::FixedSampledPointSetType::New();
  const ocl::Grid grid = ocl::GridOf(*scene.fixed);
  for (std::int64_t number = 0; number < grid.region.PixelCount() / 2; ++number)
  {
    ocl::Coordinates index{};
    for (unsigned int axis = 0; axis < TScene::Dimension; ++axis)
    {
      index[axis] = grid.region.index[axis] + scene.random.Real(-0.4, grid.region.size[axis] - 0.6);
    }
    points->SetPoint(number, ocl::ToPoint<float, TScene::Dimension>(grid.indexToPoint(index)));
  }
  return points;
}
} // namespace test

#endif
