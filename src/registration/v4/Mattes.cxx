// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "KernelSources.h"
#include "detail/itkOclWholeVolumes.h"
#include "registration/v4/Similarities.h"

#include <numeric>

namespace itk::ocl::v4
{
namespace
{
/** As in Mattes.cl. */
constexpr std::int64_t Padding = 2;
constexpr std::int64_t WholeSample = 1 << 30;

/** The histogram then takes 128 MiB. */
constexpr std::int64_t MostBins = 4096;

/** Beyond this, too few groups share a GPU's core. */
constexpr std::uint64_t MostLocalBytes = 24 << 10;

struct Range
{
  double least;
  double most;
};

Range
FindRange(Job & job, const Volume & values)
{
  const VoxelTotals totals = MakeMetricKernel(job, kernels::PointMetrics, "FindRange", values).Sum();
  return { totals.least, totals.most };
}

/** Of the voxels inside the mask. */
Range
FindRange(Job & job, const SampledImage & image)
{
  if (!image.GetMask().pixels.buffer)
  {
    return FindRange(job, image.GetPixels());
  }
  const Samples voxels(job, image.GetSpace());
  return FindRange(job, image.Read(job, voxels, SampleMap(job, voxels), { true }).values);
}

/** The least float in each bin, by ITK's arithmetic. Whole grey values often lie exactly on an edge. */
template <typename TReal>
std::vector<float>
FindBinEdges(const Range & range, std::int64_t bins)
{
  const auto         binSize = static_cast<TReal>(range.most - range.least) / static_cast<TReal>(bins - 2 * Padding);
  const TReal        start = static_cast<TReal>(range.least) / binSize - Padding;
  std::vector<float> edges(bins, HUGE_VALF);
  std::fill_n(edges.begin(), Padding + 1, -HUGE_VALF);
  for (std::int64_t bin = Padding + 1; bin < bins - Padding; ++bin)
  {
    auto below = static_cast<float>(range.least);
    auto above = static_cast<float>(range.most);
    for (float middle = below / 2 + above / 2; below < middle && middle < above; middle = below / 2 + above / 2)
    {
      (middle / binSize - start < static_cast<TReal>(bin) ? below : above) = middle;
    }
    edges[bin] = above;
  }
  return edges;
}

class Mattes : public Similarity
{
public:
  using Similarity::Similarity;

  void
  Prepare(Job & job, const PlacedImage & fixed, const SampledImage & moving, const Samples * fixedPoints) override
  {
    const ReadOptions nearestWithoutMask{ true, false };
    const Range       fixedRange =
      m_Samples.AreVoxels() ? FindRange(job, fixed.image)
            : fixedPoints
              ? FindRange(job, fixed.image.Read(job, *fixedPoints, SampleMap(job, *fixedPoints), nearestWithoutMask).values)
              : FindRange(job, fixed.image.Read(job, m_Samples, fixed.map, nearestWithoutMask).values);
    const Range movingRange = FindRange(job, moving);

    const std::array ranges{ fixedRange, movingRange };
    for (std::size_t image = 0; image < ranges.size(); ++image)
    {
      const auto [least, most] = ranges.at(image);
      if (!(least < most && std::isfinite(most - least)))
      {
        job.Refuse("mutual information needs finite values that differ, and an image has none at its samples or "
                   "inside its mask. Check the images, their masks and their overlap.");
      }
      m_Density.origin.at(image) = least;
      m_Density.binSize.at(image) = (most - least) / static_cast<double>(m_Settings.bins - 2 * Padding);
      m_Scales.s[2 * image] = static_cast<float>(least);
      m_Scales.s[2 * image + 1] = static_cast<float>(1 / m_Density.binSize.at(image));
    }
    // Without a mask, only round-off could take an interpolated value outside the range.
    m_CountedValues = moving.GetMask().pixels.buffer
                        ? cl_float2{ { static_cast<float>(movingRange.least), static_cast<float>(movingRange.most) } }
                        : cl_float2{ { -HUGE_VALF, HUGE_VALF } };
    const auto findEdges = m_Settings.precision == ScalarType::Float32 ? FindBinEdges<float> : FindBinEdges<double>;
    m_Edges = this->MakeLauncher(job).Send(findEdges(fixedRange, m_Settings.bins));
  }

  JointDensity
  GetJointDensity() const override
  {
    return m_Density;
  }

private:
  Outcome
  CompareValues(Job & job, const SampleValues & values) override
  {
    const std::vector<cl_long> histogram = this->Count(job, values);
    const std::int64_t         total = std::accumulate(histogram.begin(), histogram.end(), std::int64_t{ 0 });
    if (total == 0)
    {
      return {};
    }

    const auto            bins = static_cast<std::size_t>(m_Settings.bins);
    std::vector<double> & joint = m_Density.values;
    std::vector<double>   ofFixed(bins);
    std::vector<double>   ofMoving(bins);
    joint.resize(histogram.size());
    for (std::size_t entry = 0; entry < joint.size(); ++entry)
    {
      joint[entry] = static_cast<double>(histogram[entry]) / static_cast<double>(total);
      ofFixed[entry / bins] += joint[entry];
      ofMoving[entry % bins] += joint[entry];
    }
    double             information = 0;
    std::vector<float> logRatios(joint.size());
    for (std::size_t entry = 0; entry < joint.size(); ++entry)
    {
      if (joint[entry] > this->GetEpsilon())
      {
        const double logRatio = std::log(joint[entry] / ofMoving[entry % bins]);
        information += joint[entry] * (logRatio - std::log(ofFixed[entry / bins]));
        logRatios[entry] = static_cast<float>(logRatio);
      }
    }

    const std::int64_t count = total / WholeSample;
    if (values.forces.buffer)
    {
      this->MakeKernel(job, "ApplyMattesSlopes", values)
        .Run(this->MakeLauncher(job).Send(logRatios),
             IfAny{ values.hasLocalSupport ? m_Samples.GetLists(job).next : Volume() },
             static_cast<cl_float>(1 / (m_Density.binSize[1] * static_cast<double>(count))),
             values.forces);
    }
    return { { -information, count } };
  }

  std::vector<cl_long>
  Count(Job & job, const SampleValues & values) const
  {
    const reg::Launcher launcher = this->MakeLauncher(job);
    const std::int64_t  entries = m_Settings.bins * m_Settings.bins;
    const std::uint64_t localBytes = std::min(job.GetDeviceInfo().LocalMemoryBytes / 2, MostLocalBytes);
    const auto   localEntries = static_cast<cl_int>(std::min<std::uint64_t>(entries, localBytes / sizeof(cl_long)));
    const Volume histogram = launcher.Zeros(ScalarType::Int64, entries);
    this->MakeKernel(job, "CountParzenWindows", values)
      .Run(cl::Local(localEntries * sizeof(cl_long)), localEntries, histogram);
    return launcher.Receive<cl_long>(histogram, entries);
  }

  /** With BIN_PARAMETERS set. */
  StretchKernel
  MakeKernel(Job & job, const char * name, const SampleValues & values) const
  {
    StretchKernel kernel =
      MakeMetricKernel(job, std::string(kernels::Group) + kernels::Spline + kernels::Mattes, name, values.fixed, 1024);
    kernel.AddArguments(values.moving, static_cast<cl_int>(m_Settings.bins), m_Edges, m_Scales, m_CountedValues);
    return kernel;
  }

  reg::Launcher
  MakeLauncher(Job & job) const
  {
    return { job, m_Samples.GetDomain().dimension, 0 };
  }

  cl_float4    m_Scales{};
  cl_float2    m_CountedValues{};
  Volume       m_Edges;
  JointDensity m_Density;
};
} // namespace

std::unique_ptr<Similarity>
MakeMattes(Job & job, const MetricSettings & settings, Samples samples)
{
  if (settings.bins > MostBins)
  {
    job.Refuse(std::to_string(settings.bins) + " histogram bins have no device form. Use at most " +
               std::to_string(MostBins) + '.');
  }
  return std::make_unique<Mattes>(settings, std::move(samples));
}
} // namespace itk::ocl::v4
