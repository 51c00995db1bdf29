// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/series/SeriesTransform.h"

#include "registration/OptionError.h"

#include "vnl/algo/vnl_svd.h"

#include <cmath>

namespace itk::ocl::reg
{
namespace
{
/** Over all frames, or over all nodes in time. It is what one B-spline may have. */
constexpr double MostSeriesValues = 1 << 26;

/** A row for each frame, and a column for each node. */
vnl_matrix<double>
TabulateWeights(const TimeNodes & nodes, int frameCount)
{
  vnl_matrix<double> weights(frameCount, nodes.count, 0);
  for (int frame = 0; frame < frameCount; ++frame)
  {
    for (const auto & [node, weight] : nodes.Weigh(frame))
    {
      weights(frame, node) += weight;
    }
  }
  return weights;
}

class SeriesModel : public TransformModel
{
public:
  SeriesModel(std::unique_ptr<TransformModel> ofFrame, std::vector<TimeNodes> levels, int frameCount)
    : m_OfFrame(std::move(ofFrame))
    , m_Levels(std::move(levels))
    , m_FrameCount(frameCount)
  {
    for (std::size_t level = 0; level < m_Levels.size(); ++level)
    {
      const auto values = static_cast<double>(m_OfFrame->GetShape(static_cast<int>(level)).valueCount);
      if (values * std::max(frameCount, m_Levels[level].count) > MostSeriesValues)
      {
        throw OptionError("the frames would have more than 16 million control points together; use a larger spacing",
                          { Option::ControlPointSpacing });
      }
    }
  }

  void
  Initialize(ImageCache & cache) override
  {
    m_OfFrame->Initialize(cache);
  }

  std::string
  GetSource() const override
  {
    return m_OfFrame->GetSource();
  }

  Defines
  GetDefines() const override
  {
    return m_OfFrame->GetDefines();
  }

  Shape
  GetShape(int level) const override
  {
    Shape shape = m_OfFrame->GetShape(level);
    shape.time = m_Levels[level];
    shape.parameterCount *= shape.time->count;
    shape.valueCount *= shape.time->count;
    return shape;
  }

  std::vector<double>
  GetScales(int level) const override
  {
    return m_OfFrame->GetScales(level);
  }

  void
  OverrideScales(std::vector<double> & scales) const override
  {
    m_OfFrame->OverrideScales(scales);
  }

  std::vector<float>
  CarryTo(int level, const std::vector<float> & values) const override
  {
    std::vector<float> carried;
    for (const std::vector<float> & ofNode : this->SplitByNode(level - 1, values))
    {
      const std::vector<float> refined = m_OfFrame->CarryTo(level, ofNode);
      carried.insert(carried.end(), refined.begin(), refined.end());
    }
    const TimeNodes & from = m_Levels[level - 1];
    const TimeNodes & to = m_Levels[level];
    if (from.spacing == to.spacing)
    {
      return carried;
    }

    // Only the frames count, so the new spline is the least-squares fit to them. A node that hardly reaches a frame
    // would otherwise grow without bound.
    constexpr double         leastSingularValue = 1e-3;
    const vnl_matrix<double> change =
      vnl_svd<double>(TabulateWeights(to, m_FrameCount), leastSingularValue).pinverse() *
      TabulateWeights(from, m_FrameCount);
    vnl_matrix<float> rounded(change.rows(), change.cols());
    std::copy(change.begin(), change.end(), rounded.begin());
    const vnl_matrix<float> fitted =
      rounded * vnl_matrix<float>(carried.data(), from.count, carried.size() / from.count);
    return { fitted.begin(), fitted.end() };
  }

  TransformResult
  GetResult(int level, const std::vector<float> & values) const override
  {
    TransformResult     result;
    std::vector<double> parameters;
    for (const std::vector<float> & ofNode : this->SplitByNode(level, values))
    {
      result = m_OfFrame->GetResult(level, ofNode);
      parameters.insert(parameters.end(), result.parameters.begin(), result.parameters.end());
    }
    result.parameters = std::move(parameters);
    result.time = m_Levels[level];
    return result;
  }

private:
  std::vector<std::vector<float>>
  SplitByNode(int level, const std::vector<float> & values) const
  {
    const std::int64_t              length = m_OfFrame->GetShape(level).valueCount;
    std::vector<std::vector<float>> nodes;
    for (auto first = values.begin(); first != values.end(); first += length)
    {
      nodes.emplace_back(first, first + length);
    }
    return nodes;
  }

  std::unique_ptr<TransformModel> m_OfFrame;
  std::vector<TimeNodes>          m_Levels;
  int                             m_FrameCount;
};

/** As a B-spline's control points do, they cover the frames with the same margin at both ends. */
TimeNodes
PlaceTimeNodes(const TimeSplineOptions & options, double spacing, int frameCount)
{
  constexpr double roundOff = 1e-7;
  RequirePositive("the spacing of the control points in time", spacing);
  const double cells = frameCount / spacing;
  if (cells > 4 * frameCount)
  {
    throw OptionError("the control points would be " + ToText(spacing) +
                        " frames apart in time; use a spacing of at least a quarter of a frame, and check the image's "
                        "spacing along its last axis",
                      { Option::ControlPointSpacing });
  }
  const int count = options.isCyclic ? static_cast<int>(cells * (1 + roundOff))
                                     : static_cast<int>(std::ceil(cells * (1 - roundOff))) + options.order;
  if (count <= options.order)
  {
    throw OptionError("a cycle of " + std::to_string(frameCount) + " frames would have " + std::to_string(count) +
                        " control points in time, and a spline of this order needs " +
                        std::to_string(options.order + 1) +
                        "; give the control points a smaller spacing along the last axis, at every level",
                      { Option::Transform });
  }
  spacing = options.isCyclic ? static_cast<double>(frameCount) / count : spacing;
  return { count, (frameCount - 1 - (count - 1) * spacing) / 2, spacing, options.order, options.isCyclic };
}
} // namespace

TransformFactory
StackTransform(const TransformFactory & ofFrame, bool followsInitial)
{
  return [ofFrame, followsInitial](TransformContext context) {
    context.before.resize(followsInitial ? context.before.size() : 0);
    const int frames = context.inputs.CountFrames();
    return std::make_unique<SeriesModel>(
      ofFrame(context), std::vector(context.levelCount, TimeNodes{ frames }), frames);
  };
}

TransformFactory
TimeSplineTransform(const TransformFactory & ofFrame, const TimeSplineOptions & options)
{
  RequireInRange("the order of a B-spline of time", options.order, 1, 3);
  return [ofFrame, options](const TransformContext & context) {
    const int              frames = context.inputs.CountFrames();
    std::vector<TimeNodes> levels;
    while (levels.size() < context.levelCount)
    {
      levels.push_back(PlaceTimeNodes(options, options.spacings.at(levels.size()), frames));
    }
    return std::make_unique<SeriesModel>(ofFrame(context), levels, frames);
  };
}
} // namespace itk::ocl::reg
