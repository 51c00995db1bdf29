// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/ImagePair.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
std::vector<std::size_t>
ListChannels(const std::vector<ChannelPair> & pairs, std::size_t ChannelPair::*side)
{
  std::vector<std::size_t> channels;
  std::transform(pairs.begin(), pairs.end(), std::back_inserter(channels), std::mem_fn(side));
  channels.erase(std::unique(channels.begin(), channels.end()), channels.end());
  return channels;
}
} // namespace

ImagePair::ImagePair(const Workbench & workbench, const DenseRequest & request)
  : bench(workbench)
  , fixed(bench, "fixed", request.fixed, request.fixedMask ? &*request.fixedMask : nullptr)
  , moving(bench,
           "moving",
           request.moving,
           request.movingMask ? &*request.movingMask : nullptr,
           request.options.metric == OclDenseMetric::MeanSquares ? &fixed : nullptr)
  , channels(PairChannels(fixed, moving, request.options.channelWeights))
  , fixedForeground(bench, fixed, ListChannels(channels, &ChannelPair::fixed))
  , movingForeground(bench, moving, ListChannels(channels, &ChannelPair::moving))
  , fixedLandmarks(request.fixedLandmarks)
  , movingLandmarks(request.movingLandmarks)
{}
} // namespace itk::ocl::dense
