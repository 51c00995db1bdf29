// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclBiasFieldOps.h"

#include "ops/n4/Convergence.h"
#include "ops/n4/IncludedPixels.h"
#include "ops/n4/Sharpening.h"
#include "ops/n4/SplineFit.h"

#include <cstring>

namespace itk::ocl
{
using namespace n4;

namespace
{
constexpr std::size_t HeaderWords = sizeof(HistogramHeader) / sizeof(cl_uint);

/** Of a group's own histogram. */
std::size_t
LocalBytesFor(unsigned int bins)
{
  return (std::size_t{ bins } + 1) * sizeof(cl_uint);
}

const SharpeningSettings &
RequireUsable(const Job & job, const SharpeningSettings & settings)
{
  if (settings.bins < 2)
  {
    job.Fail("the histogram has " + std::to_string(settings.bins) + " bins. Give it at least 2.");
  }
  // A driver keeps some local memory for itself.
  if (2 * LocalBytesFor(settings.bins) > job.GetDeviceInfo().LocalMemoryBytes)
  {
    job.Refuse("a histogram of " + std::to_string(settings.bins) +
               " bins takes more than half of the device's local memory. Use fewer bins.");
  }
  return settings;
}
} // namespace

class BiasFieldEstimator::Implementation
{
public:
  Implementation(Job & job, const BiasFieldInputs & inputs, const SharpeningSettings & sharpening)
    : m_Job(job)
    , m_Sharpening(RequireUsable(job, sharpening))
    , m_Pixels(job, inputs)
    , m_ResidualGrid(job.Allocate(inputs.image.With(ScalarType::Float32)))
    , m_FieldGrid(job.Allocate(m_ResidualGrid))
    , m_Field(m_Pixels.AllocateList(job, ScalarType::Float32))
    , m_Changes(m_Pixels.AllocateList(job, ScalarType::Float32))
    , m_Record(job.Allocate({ ScalarType::UInt32, 1, 1, { {}, { this->CountRecordWords(), 1, 1, 1 } } }))
    , m_Convergence(job, m_Changes, m_Pixels.count)
  {
    for (const Volume & volume : { m_ResidualGrid, m_FieldGrid, m_Field })
    {
      m_Clear.RunItems(volume.ScalarCount(), volume);
    }
    this->QueueHistogram();
  }

  void
  StartLevel(const Layout & lattice, const void * controlPoints, unsigned int splineOrder)
  {
    m_Fit.reset();
    IterationKernel(m_Job, "Scatter").RunItems(m_Pixels.count, m_Pixels.offsets, m_Pixels.weights, m_ResidualGrid);
    const Volume points = m_Job.SendParameters(controlPoints, ScalarType::Float32, lattice.ScalarCount());
    m_Fit.emplace(m_Job, Volume{ lattice, points.buffer }, splineOrder, m_ResidualGrid, m_FieldGrid);
  }

  float
  Iterate(float convergenceThreshold)
  {
    const Histogram          histogram = this->ReceiveHistogram();
    const std::vector<float> sharpened = SharpenIntensities(histogram, m_Sharpening);
    m_ScatterResiduals.RunItems(m_Pixels.count,
                                m_Pixels.offsets,
                                m_Pixels.logarithms,
                                m_Field,
                                m_Pixels.weights,
                                m_ResidualGrid,
                                static_cast<cl_int>(m_Sharpening.bins),
                                histogram.least,
                                histogram.binWidth,
                                m_Job.SendParameters(sharpened.data(), ScalarType::Float32, sharpened.size()));
    m_Fit->Improve();
    this->QueueHistogram();
    m_Convergence.QueueSampling();
    m_Job.Wait();
    return m_Convergence.Receive(convergenceThreshold);
  }

  void
  ReceiveControlPoints(void * controlPoints) const
  {
    m_Job.ReceiveParameters(m_Fit->GetControlPoints(), controlPoints);
  }

private:
  std::int64_t
  CountRecordWords() const
  {
    return static_cast<std::int64_t>(HeaderWords + 2 * (std::size_t{ m_Sharpening.bins } + 1));
  }

  /** Of the intensities less the field that is on the grid. */
  void
  QueueHistogram()
  {
    m_Clear.RunItems(m_Record.ScalarCount(), m_Record);
    m_TakeField.RunGroups(
      m_Pixels.count, m_Pixels.offsets, m_Pixels.logarithms, m_FieldGrid, m_Field, m_Changes, m_Record);
    m_CountIntensities.RunGroups(m_Pixels.count,
                                 m_Pixels.logarithms,
                                 m_Field,
                                 m_Record,
                                 static_cast<cl_int>(m_Sharpening.bins),
                                 cl::Local(LocalBytesFor(m_Sharpening.bins)));
  }

  Histogram
  ReceiveHistogram() const
  {
    std::vector<cl_uint> words(m_Record.ScalarCount());
    m_Job.ReceiveParameters(m_Record, words.data());
    HistogramHeader header{};
    std::memcpy(&header, words.data(), sizeof(header));

    const auto lastBin = static_cast<float>(m_Sharpening.bins - 1);
    Histogram  histogram{ header.least, (header.greatest - header.least) / lastBin, {} };
    for (std::size_t word = HeaderWords; word < words.size(); word += 2)
    {
      histogram.counts.push_back((words[word] + 0x1p32 * words[word + 1]) / double{ PixelWeight });
    }
    // ITK drops the greatest pixels if round-off puts them beyond the last bin. A device may divide less exactly.
    const double greatestCount = histogram.counts.back();
    histogram.counts.pop_back();
    if ((header.greatest - header.least) / histogram.binWidth <= lastBin)
    {
      histogram.counts.back() += greatestCount;
    }
    return histogram;
  }

  Job &              m_Job;
  SharpeningSettings m_Sharpening;
  IncludedPixels     m_Pixels;
  /** Zero where no pixel is included. */
  Volume m_ResidualGrid;
  Volume m_FieldGrid;
  Volume m_Field;
  Volume m_Changes;
  /** A HistogramHeader and its bins. */
  Volume                   m_Record;
  ConvergenceMeasure       m_Convergence;
  std::optional<SplineFit> m_Fit;

  IterationKernel m_Clear{ m_Job, "Clear" };
  IterationKernel m_TakeField{ m_Job, "TakeField" };
  IterationKernel m_CountIntensities{ m_Job, "CountIntensities" };
  IterationKernel m_ScatterResiduals{ m_Job, "ScatterResiduals" };
};

BiasFieldEstimator::BiasFieldEstimator(Job & job, const BiasFieldInputs & inputs, const SharpeningSettings & sharpening)
  : m_Implementation(std::make_unique<Implementation>(job, inputs, sharpening))
{}

BiasFieldEstimator::~BiasFieldEstimator() = default;

void
BiasFieldEstimator::StartLevel(const Layout & lattice, const void * controlPoints, unsigned int splineOrder)
{
  m_Implementation->StartLevel(lattice, controlPoints, splineOrder);
}

float
BiasFieldEstimator::Iterate(float convergenceThreshold)
{
  return m_Implementation->Iterate(convergenceThreshold);
}

void
BiasFieldEstimator::ReceiveControlPoints(void * controlPoints) const
{
  m_Implementation->ReceiveControlPoints(controlPoints);
}
} // namespace itk::ocl
