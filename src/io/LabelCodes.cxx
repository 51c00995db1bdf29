// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/LabelCodes.h"

#include "detail/itkOclScalarTypes.h"
#include "io/Messages.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::io
{
namespace
{
template <typename TValue>
bool
IsLabel(TValue value)
{
  if constexpr (std::is_floating_point_v<TValue>)
  {
    return value == std::floor(value) && std::abs(value) < 0x1p63;
  }
  else
  {
    return value <= 0 || static_cast<std::int64_t>(value) > 0;
  }
}
} // namespace

AnyImage
LabelCodes::Encode(const AnyImage & labels, const std::filesystem::path & file)
{
  if (labels.GetPixelFormat().Components != 1)
  {
    throw std::runtime_error(
      Quote(file) + " has " + DescribePixels(labels.GetGrid(), labels.GetPixelFormat()) +
      "; give labels with one number for each voxel, saved as grey values and not with a palette");
  }

  AnyImage   codes(labels.GetGrid(), { ScalarTypeOf<Code>() });
  const auto encode = [&](auto previous) {
    const auto * const values = reinterpret_cast<const decltype(previous) *>(labels.GetBuffer());
    auto * const       results = reinterpret_cast<Code *>(codes.GetBuffer());
    Code               code = 0;
    for (std::size_t voxel = 0, count = labels.GetNumberOfPixels(); voxel < count; ++voxel)
    {
      if (values[voxel] != previous)
      {
        previous = values[voxel];
        if (!IsLabel(previous))
        {
          throw std::runtime_error(fmt::format("{} has the value {}, and a label is a whole number below 2^63; give an "
                                               "image of labels, and resample those with --labels",
                                               Quote(file),
                                               previous));
        }
        code = this->CodeOf(static_cast<std::int64_t>(previous));
      }
      results[voxel] = code;
    }
  };
  std::visit(encode, InfoOf(labels.GetPixelFormat().Type).zero);
  return codes;
}

AnyImage
LabelCodes::Decode(const AnyImage & codes, ScalarType type) const
{
  AnyImage   labels(codes.GetGrid(), { type });
  const auto decode = [&](auto zero) {
    using Value = decltype(zero);
    const auto * const first = reinterpret_cast<const Code *>(codes.GetBuffer());
    std::transform(first,
                   first + codes.GetNumberOfPixels(),
                   reinterpret_cast<Value *>(labels.GetBuffer()),
                   [this](Code code) { return static_cast<Value>(m_Labels[code]); });
  };
  std::visit(decode, InfoOf(type).zero);
  return labels;
}

LabelCodes::Code
LabelCodes::CodeOf(std::int64_t label)
{
  const auto [entry, isNew] = m_Codes.try_emplace(label, m_Labels.size());
  if (isNew)
  {
    m_Labels.push_back(label);
  }
  return entry->second;
}

std::vector<LabelCodes::Code>
LabelCodes::SortCodes() const
{
  std::vector<Code> codes(m_Labels.size());
  std::iota(codes.begin(), codes.end(), 0);
  std::sort(codes.begin(), codes.end(), [this](Code a, Code b) { return m_Labels[a] < m_Labels[b]; });
  return codes;
}
} // namespace itk::ocl::io
