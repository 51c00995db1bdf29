// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_factories_LinearMethodOverride_h
#define OclImaging_factories_LinearMethodOverride_h

#include "detail/itkOclObjectFactory.h"
#include "detail/itkOclOverridePolicy.h"

#include "itkImageRegistrationMethodv4.h"

namespace itk::ocl
{
class UnseededGenerator final : public Statistics::MersenneTwisterRandomVariateGenerator
{
public:
  using Pointer = SmartPointer<UnseededGenerator>;
  itkFactorylessNewMacro(UnseededGenerator);
};

/** \class LinearMethodOverride
 * \brief An ImageRegistrationMethodv4 that does not keep its metric on the device waiting.
 *
 * It draws the stock class's regular samples on all threads. One thread takes longer to draw them than the device takes
 * for all the level's iterations.
 *
 * \ingroup OclImaging
 */
template <typename TStock>
class LinearMethodOverride final : public TStock
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(LinearMethodOverride);

  using Self = LinearMethodOverride;
  using Pointer = SmartPointer<Self>;

  itkFactorylessNewMacro(Self);

  static void
  AddTo(OclObjectFactory & factory)
  {
    factory.Add(typeid(TStock), typeid(Self), [] { return LightObject::Pointer(Self::New()); });
  }

protected:
  LinearMethodOverride() = default;
  ~LinearMethodOverride() override = default;

  /** The coarse levels alone would not justify starting the device, but the fine ones are sure to follow. */
  void
  GenerateData() override
  {
    constexpr std::uint64_t leastEvaluationsPerVoxel = 4;
    if (const auto * const fixed = dynamic_cast<const typename TStock::FixedImageType *>(this->GetPrimaryInput()))
    {
      NoteStockRun({ WorkKind::Iteration, fixed->GetBufferedRegion().GetNumberOfPixels() * leastEvaluationsPerVoxel });
    }
    TStock::GenerateData();
  }

  void
  SetMetricSamplePoints() override
  {
    using Generator = Statistics::MersenneTwisterRandomVariateGenerator;
    using Points = typename TStock::MetricSamplePointSetType;
    constexpr unsigned int dimension = TStock::ImageDimension;
    constexpr unsigned int drawsPerNormalVariate = 2;

    auto * const metric = dynamic_cast<typename TStock::ImageMetricType *>(this->m_Metric.GetPointer());
    if (!metric || this->m_MetricSamplingStrategy != TStock::MetricSamplingStrategyEnum::REGULAR ||
        this->m_ReseedIterator)
    {
      TStock::SetMetricSamplePoints();
      return;
    }
    const auto & domain = *metric->GetVirtualImage();
    const auto * mask = metric->GetFixedImageMask();
    const auto   step =
      static_cast<SizeValueType>(std::ceil(1.0 / this->m_MetricSamplingPercentagePerLevel[this->m_CurrentLevel]));
    const SizeValueType count = (domain.GetRequestedRegion().GetNumberOfPixels() + step - 1) / step;
    const auto          deviation = domain.GetSpacing() / 3.0;
    const int           seed = this->m_CurrentRandomSeed++;

    const SizeValueType partCount = MultiThreaderBase::GetGlobalDefaultNumberOfThreads();
    std::vector<std::vector<typename Points::PointType>> parts(partCount);
    std::vector<Generator::Pointer>                      generators(partCount);
    const auto                                           draw = [&](SizeValueType part) {
      const SizeValueType first = count * part / partCount;
      const SizeValueType end = count * (part + 1) / partCount;
      Generator &         generator = *generators[part];
      generator.SetSeed(seed);
      // Passing over the numbers of the earlier parts is far quicker than making normal variates of them.
      for (SizeValueType skipped = 0; skipped < first * dimension * drawsPerNormalVariate; ++skipped)
      {
        generator.GetIntegerVariate();
      }
      parts[part].reserve(end - first);
      for (SizeValueType sample = first; sample < end; ++sample)
      {
        typename Points::PointType point;
        domain.TransformIndexToPhysicalPoint(domain.ComputeIndex(sample * step), point);
        for (unsigned int axis = 0; axis < dimension; ++axis)
        {
          point[axis] += generator.GetNormalVariate() * deviation[axis];
        }
        if (!mask || mask->IsInsideInWorldSpace(point))
        {
          parts[part].push_back(point);
        }
      }
    };
    // New() uses up one of the program's seeds, and the stock class calls it once.
    generators.front() = Generator::New();
    std::generate(generators.begin() + 1, generators.end(), UnseededGenerator::New);
    MultiThreaderBase::New()->ParallelizeArray(0, partCount, draw, nullptr);

    const auto points = Points::New();
    auto &     all = points->GetPoints()->CastToSTLContainer();
    all.reserve(count);
    for (const auto & part : parts)
    {
      all.insert(all.end(), part.begin(), part.end());
    }
    metric->SetVirtualSampledPointSet(points);
    metric->UseSampledPointSetOn();
    metric->UseVirtualSampledPointSetOn();
  }
};
} // namespace itk::ocl

#endif
