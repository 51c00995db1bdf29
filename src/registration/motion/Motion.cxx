// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/motion/Motion.h"

#include "registration/OptionError.h"
#include "registration/Poses.h"
#include "registration/motion/FrameAligner.h"

#include <algorithm>

namespace itk::ocl::motion
{
namespace
{
/** In pixels of the level. */
constexpr double CoarseTolerance = 0.02;
constexpr double FinestTolerance = 0.002;

class Estimation
{
public:
  Estimation(Job & job, const Series & series, const Options & options, const std::function<void(double)> & advance)
    : m_Job(job)
    , m_Series(series)
    , m_Options(options)
    , m_Advance(advance)
    , m_FramesAtOnce(CountFramesThatFit(job, series))
    , m_Motions(series.frameCount)
  {}

  std::vector<FrameMotion>
  Run()
  {
    this->AlignToFrame(m_Options.reference ? *m_Options.reference : this->ChooseFirstReference());
    if (m_Options.reference)
    {
      m_Motions[*m_Options.reference] = {};
    }
    else
    {
      this->AlignToMean();
      this->TakeOutMeanMotion();
    }
    return m_Motions;
  }

private:
  /** Calls the work with the pyramid and the motions of as many frames at a time as fit. */
  template <typename TWork>
  void
  ForEachPart(std::size_t mostLevels, const TWork & work)
  {
    for (std::int64_t first = 0; first < m_Series.frameCount; first += m_FramesAtOnce)
    {
      const std::int64_t count = std::min(m_FramesAtOnce, m_Series.frameCount - first);
      work(MakeFramePyramid(m_Job, m_Series, first, count, mostLevels), &m_Motions[first]);
      if (m_Advance)
      {
        m_Advance((m_Options.reference ? 1 : 0.5) * static_cast<double>(count) /
                  static_cast<double>(m_Series.frameCount));
      }
    }
  }

  /** The first from the middle on that is not blank. */
  std::int64_t
  ChooseFirstReference() const
  {
    const std::int64_t count = m_Series.grid.region.PixelCount();
    for (std::int64_t step = 0; step < m_Series.frameCount; ++step)
    {
      const std::int64_t  frame = (m_Series.frameCount / 2 + step) % m_Series.frameCount;
      const float * const first = m_Series.pixels + frame * count;
      if (std::adjacent_find(first, first + count, std::not_equal_to<>()) != first + count)
      {
        return frame;
      }
    }
    reg::FailStage(m_Job, "every frame is flat, so there is nothing to align. Check that it is the right series.", {});
  }

  std::vector<ReferenceLevel>
  MakeReference(std::int64_t frame)
  {
    std::vector<ReferenceLevel> levels;
    for (const auto & [grid, volume] : MakeFramePyramid(m_Job, m_Series, frame, 1))
    {
      std::vector<float> pixels(grid.region.PixelCount());
      m_Job.Download(volume, pixels.data());
      // A coarse level has too few pixels for an affine map.
      levels.emplace_back(
        grid, m_Series.dimension, std::move(pixels), m_Centre, m_Options.isAffine && levels.size() < 2);
    }
    if (levels.front().GetSamples().empty())
    {
      reg::FailStage(m_Job,
                     "frame " + std::to_string(frame) +
                       ", to which the others are aligned, is flat. Choose another reference.",
                     {});
    }
    return levels;
  }

  void
  AlignToFrame(std::int64_t frame)
  {
    const std::vector<ReferenceLevel> reference = this->MakeReference(frame);
    m_Sums.resize(m_Options.reference ? 0 : m_Series.grid.region.PixelCount());
    this->ForEachPart(reference.size(), [&](const std::vector<FrameLevel> & levels, FrameMotion * motions) {
      for (std::size_t level = levels.size(); level-- > 0;)
      {
        FrameAligner aligner(m_Job, m_Series.dimension, levels[level], motions);
        if (level + 1 == levels.size())
        {
          aligner.SearchShifts(reference[level]);
        }
        aligner.Refine(reference[level], level == 0 && m_Options.reference ? FinestTolerance : CoarseTolerance);
        if (level == 0 && !m_Options.reference)
        {
          const std::vector<cl_float2> part = aligner.SumFrames();
          std::transform(part.begin(), part.end(), m_Sums.begin(), m_Sums.begin(), [](cl_float2 one, cl_float2 other) {
            return cl_float2{ { one.s[0] + other.s[0], one.s[1] + other.s[1] } };
          });
        }
      }
    });
  }

  void
  AlignToMean()
  {
    std::vector<float> mean(m_Sums.size());
    std::transform(
      m_Sums.begin(), m_Sums.end(), mean.begin(), [](cl_float2 sum) { return sum.s[0] / std::max(sum.s[1], 1.0F); });
    const ReferenceLevel reference(m_Series.grid, m_Series.dimension, std::move(mean), m_Centre, m_Options.isAffine);
    this->ForEachPart(1, [&](const std::vector<FrameLevel> & levels, FrameMotion * motions) {
      FrameAligner(m_Job, m_Series.dimension, levels.front(), motions).Refine(reference, FinestTolerance);
    });
  }

  void
  TakeOutMeanMotion()
  {
    const bool          anyFits = std::any_of(m_Motions.begin(), m_Motions.end(), std::mem_fn(&FrameMotion::Fits));
    std::vector<Affine> maps;
    for (const FrameMotion & motion : m_Motions)
    {
      if (motion.Fits() || !anyFits)
      {
        maps.push_back(motion.map);
      }
    }
    const Affine inverse = InverseOf(reg::MeanOf(maps), m_Series.dimension);
    const Affine back = m_Options.isAffine ? inverse : reg::RigidPartOf(inverse, m_Centre, m_Series.dimension);
    for (FrameMotion & motion : m_Motions)
    {
      motion.map = motion.map.After(back);
    }
  }

  Job &                               m_Job;
  const Series &                      m_Series;
  const Options &                     m_Options;
  const std::function<void(double)> & m_Advance;
  const Coordinates                   m_Centre{ reg::CentreOf(m_Series.grid) };
  std::int64_t                        m_FramesAtOnce;
  std::vector<FrameMotion>            m_Motions;
  std::vector<cl_float2>              m_Sums;
};
} // namespace

std::vector<FrameMotion>
EstimateMotion(Job & job, const Series & series, const Options & options, const std::function<void(double)> & advance)
{
  reg::RequireInRange("the dimension of a frame", series.dimension, 2, 3);
  reg::RequireInRange(
    "the number of a frame's pixels", static_cast<double>(series.grid.region.PixelCount()), 1, INT32_MAX);
  reg::RequireInRange("the reference frame",
                      static_cast<double>(options.reference.value_or(0)),
                      0,
                      static_cast<double>(series.frameCount - 1));
  return Estimation(job, series, options, advance).Run();
}
} // namespace itk::ocl::motion
