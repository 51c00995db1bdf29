// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "v4/Metrics.h"

namespace test
{
namespace
{
template <typename TOurs, typename TStock = typename TOurs::Superclass::Superclass>
typename TStock::Pointer
MakeEither(bool isOurs)
{
  return isOurs ? typename TStock::Pointer(TOurs::New()) : TStock::New();
}
} // namespace

template <typename TScene>
typename AnyMetric<TScene>::Pointer
MakeMetric(Kind kind, bool isOurs, unsigned int variant)
{
  itk::MultiThreaderBase::SetGlobalDefaultNumberOfThreads(1);
  typename AnyMetric<TScene>::Pointer metric;
  if (kind == Kind::Neighborhood)
  {
    const auto made = MakeEither<MetricFor<itk::OclANTSNeighborhoodCorrelationImageToImageMetricv4, TScene>>(isOurs);
    auto       radius = made->GetRadius();
    radius.Fill(1);
    radius[variant % TScene::Dimension] += variant % 3;
    made->SetRadius(radius);
    metric = made;
  }
  else if (kind == Kind::Mattes)
  {
    const auto made = MakeEither<MetricFor<itk::OclMattesMutualInformationImageToImageMetricv4, TScene>>(isOurs);
    // The last do not all fit a work group's memory.
    made->SetNumberOfHistogramBins(std::array{ 12, 6, 32, 70 }.at(variant % 4));
    metric = made;
  }
  else if (kind == Kind::MeanSquares)
  {
    metric = MakeEither<MetricFor<itk::OclMeanSquaresImageToImageMetricv4, TScene>>(isOurs);
  }
  else if (kind == Kind::Correlation)
  {
    metric = MakeEither<MetricFor<itk::OclCorrelationImageToImageMetricv4, TScene>>(isOurs);
  }
  else
  {
    metric = MetricFor<itk::DemonsImageToImageMetricv4, TScene>::New();
  }
  return metric;
}

template AnyMetric<Scene2D>::Pointer
MakeMetric<Scene2D>(Kind, bool, unsigned int);
template AnyMetric<DoubleScene2D>::Pointer
MakeMetric<DoubleScene2D>(Kind, bool, unsigned int);
template AnyMetric<Scene3D>::Pointer
MakeMetric<Scene3D>(Kind, bool, unsigned int);
} // namespace test
