// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/motion/ReferenceLevel.h"

#include "registration/Poses.h"

#include "vnl/algo/vnl_svd.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::motion
{
namespace
{
constexpr std::size_t MostSamples = 1 << 16;

// The unknowns are the rows of a displacement's affine map, the gain and the offset, as in the residuals' sums.
constexpr unsigned int Unknowns = 14;
constexpr unsigned int Gain = 12;
constexpr unsigned int Offset = 13;
constexpr unsigned int SampleCount = 15;

/** Its columns span the changes that the model allows. */
vnl_matrix<double>
BasisOf(bool isAffine)
{
  vnl_matrix<double> basis(Unknowns, Unknowns, vnl_matrix_identity);
  for (unsigned int row = 0; row < 3 && !isAffine; ++row)
  {
    for (unsigned int column = 0; column <= row; ++column)
    {
      basis(4 * row + column, 4 * row + column) = 0;
      basis(4 * row + column, 4 * column + row) = row == column ? 0 : -1;
    }
  }
  return basis;
}
} // namespace

ReferenceLevel::ReferenceLevel(const Grid &        grid,
                               unsigned int        dimension,
                               std::vector<float>  pixels,
                               const Coordinates & centre,
                               bool                isAffine)
  : m_Dimension(dimension)
  , m_Pixels(std::move(pixels))
  , m_Centre(centre)
  , m_IsAffine(isAffine)
  , m_Radius(reg::DiameterOf(grid) / 2)
{
  const Coordinates spacing = reg::LengthsOfColumns(grid.indexToPoint);
  m_PixelSize = *std::min_element(spacing.begin(), spacing.begin() + dimension);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    m_Margin[axis] = grid.region.size[axis] >= 20 ? 2 : grid.region.size[axis] >= 3 ? 1 : 0;
  }
  this->ChooseSamples(grid);
  this->Normalize();
  this->InvertNormalMatrix();
}

void
ReferenceLevel::ChooseSamples(const Grid & grid)
{
  const Extent & size = grid.region.size;
  const Extent   strides{ 1, size[0], size[0] * size[1] };
  const auto     slopeAt = [&](std::int64_t pixel, unsigned int axis) {
    return m_Margin[axis] > 0 ? (0.0 + m_Pixels[pixel + strides[axis]] - m_Pixels[pixel - strides[axis]]) / 2 : 0;
  };

  std::vector<std::pair<double, std::int64_t>> candidates;
  const auto marginOf = [this](unsigned int axis) { return static_cast<std::int64_t>(m_Margin[axis]); };
  for (std::int64_t z = marginOf(2); z < size[2] - marginOf(2); ++z)
  {
    for (std::int64_t y = marginOf(1); y < size[1] - marginOf(1); ++y)
    {
      for (std::int64_t x = marginOf(0); x < size[0] - marginOf(0); ++x)
      {
        const std::int64_t pixel = x + y * strides[1] + z * strides[2];
        const double       square =
          std::pow(slopeAt(pixel, 0), 2) + std::pow(slopeAt(pixel, 1), 2) + std::pow(slopeAt(pixel, 2), 2);
        if (square > 0)
        {
          candidates.emplace_back(-square, pixel);
        }
      }
    }
  }
  if (candidates.size() > MostSamples)
  {
    std::nth_element(candidates.begin(), candidates.begin() + MostSamples, candidates.end());
    candidates.resize(MostSamples);
    std::sort(candidates.begin(), candidates.end(), [](const auto & one, const auto & other) {
      return one.second < other.second;
    });
  }

  for (const auto & candidate : candidates)
  {
    const std::int64_t pixel = candidate.second;
    const Coordinates  index = reg::IndexOfPixel(size, pixel);
    const Coordinates  point = grid.indexToPoint(index);
    Coordinates        gradient{};
    Coordinates        position{ 0, 0, 0, 1 };
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      position[axis] = (point[axis] - m_Centre[axis]) / m_Radius;
      for (unsigned int along = 0; along < m_Dimension; ++along)
      {
        gradient[axis] += slopeAt(pixel, along) * grid.pointToIndex.matrix[along][axis] * m_PixelSize;
      }
    }
    m_Samples.push_back(
      { ToFloat4({ index[0], index[1], index[2], m_Pixels[pixel] }), ToFloat4(gradient), ToFloat4(position) });
  }
}

void
ReferenceLevel::Normalize()
{
  const auto count = static_cast<double>(m_Samples.size());
  double     variance = 0;
  for (const MotionSample & sample : m_Samples)
  {
    m_Mean += sample.index.s[3] / count;
  }
  for (const MotionSample & sample : m_Samples)
  {
    variance += std::pow(sample.index.s[3] - m_Mean, 2) / count;
  }
  m_Deviation = variance > 0 ? std::sqrt(variance) : 1;
  for (MotionSample & sample : m_Samples)
  {
    sample.index.s[3] = static_cast<float>((sample.index.s[3] - m_Mean) / m_Deviation);
    for (float & slope : sample.gradient.s)
    {
      slope = static_cast<float>(slope / m_Deviation);
    }
  }
}

void
ReferenceLevel::InvertNormalMatrix()
{
  vnl_matrix<double> normal(Unknowns, Unknowns, 0.0);
  for (const MotionSample & sample : m_Samples)
  {
    std::array<double, Unknowns> slopes{};
    for (unsigned int entry = 0; entry < Gain; ++entry)
    {
      slopes[entry] = sample.gradient.s[entry / 4] * sample.position.s[entry % 4];
    }
    slopes[Gain] = sample.index.s[3];
    slopes[Offset] = 1;
    for (unsigned int row = 0; row < Unknowns; ++row)
    {
      std::transform(
        slopes.begin(), slopes.end(), normal[row], normal[row], [factor = slopes[row]](double slope, double sum) {
          return sum + factor * slope;
        });
    }
  }
  // What the image does not show, such as a turn of a disc, stays as it is.
  const vnl_matrix<double> basis = BasisOf(m_IsAffine);
  const vnl_svd<double>    factors(basis.transpose() * normal * basis, -1e-7);
  m_SumsToStep = basis * factors.pinverse() * basis.transpose();
}

FrameState
ReferenceLevel::GetFirstState() const
{
  return { {}, static_cast<float>(m_Mean), static_cast<float>(1 / m_Deviation), HUGE_VALF, 1 };
}

ReferenceLevel::Step
ReferenceLevel::FindStep(const ResidualSums & sums) const
{
  // The matrix is that of all samples, some of which may lie outside the frame.
  const double       forMissing = std::min(static_cast<double>(m_Samples.size()) / sums[SampleCount], 1.3);
  vnl_vector<double> change = m_SumsToStep * vnl_vector<double>(sums.data(), Unknowns) * forMissing;

  Step step{ Affine::Identity(), 0, std::clamp(1 + change[Gain], 0.3, 1e3), change[Offset] };
  step.length = change.extract(Gain).two_norm() / step.gain;
  const double scale = m_PixelSize / step.gain / std::max(step.length, 1.0);
  Coordinates  target = m_Centre;
  for (unsigned int row = 0; row < m_Dimension; ++row)
  {
    for (unsigned int column = 0; column < m_Dimension; ++column)
    {
      step.map.matrix[row][column] -= scale * change[4 * row + column] / m_Radius;
    }
    target[row] -= scale * change[4 * row + 3];
  }
  step.map = reg::MovedToTake(step.map, m_Centre, target);
  step.map = m_IsAffine ? step.map : reg::RigidPartOf(step.map, m_Centre, m_Dimension);
  return step;
}
} // namespace itk::ocl::motion
