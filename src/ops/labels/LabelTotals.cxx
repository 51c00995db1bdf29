// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclLabelOps.h"

#include "ops/SortKeys.h"
#include "ops/labels/LabelTable.h"

#include <cmath>
#include <tuple>

namespace itk::ocl
{
namespace
{
/** Sorts the parts, and merges each into the one before it if they belong together. */
template <typename TPart, typename TOrder, typename TMerge>
void
SortAndMerge(std::vector<TPart> & parts, const TOrder & keyOf, const TMerge & merge)
{
  std::sort(parts.begin(), parts.end(), [&keyOf](const TPart & a, const TPart & b) { return keyOf(a) < keyOf(b); });
  std::size_t count = 0;
  for (const TPart & part : parts)
  {
    if (count == 0 || !merge(parts[count - 1], part))
    {
      parts[count++] = part;
    }
  }
  parts.resize(count);
}

std::vector<LabelCount>
CountKeys(Job & job, LabelTableKind kind, const Source & labels, const Source & input, Passes passes)
{
  std::vector<LabelCount> counts;
  const auto              take = [&](const LabelSlot & slot) {
    counts.push_back({ slot.label, ValueOfSortKey(slot.record.second, slot.block.type), slot.words[CountWord] });
  };
  passes.push_back(FillLabelTables(
    kind, input, labels, [&counts] { counts.clear(); }, take));
  RunReduction(job, input, passes);

  const auto keyOf = [](const LabelCount & part) { return std::tie(part.label, part.otherLabel); };
  SortAndMerge(counts, keyOf, [&keyOf](LabelCount & total, const LabelCount & part) {
    total.count += keyOf(total) == keyOf(part) ? part.count : 0;
    return keyOf(total) == keyOf(part);
  });
  return counts;
}

long double
ValueOfWords(const cl_uint * words, int count, bool isSigned, int exponent)
{
  long double value = isSigned ? static_cast<cl_int>(words[count - 1]) : static_cast<long double>(words[count - 1]);
  for (int word = count - 1; word-- > 0;)
  {
    value = std::ldexp(value, 32) + words[word];
  }
  return std::ldexp(value, exponent);
}

LabelMeasures
MeasuresOf(const LabelSlot & slot)
{
  LabelMeasures measures{ slot.label, slot.words[CountWord], {}, HUGE_VAL, -HUGE_VAL, NAN, NAN };
  for (unsigned int axis = 0; axis < slot.block.dimension; ++axis)
  {
    const std::int64_t first = ~slot.words[FirstIndexWords + axis];
    measures.bounds.index[axis] = slot.block.region.index[axis] + first;
    measures.bounds.size[axis] = slot.words[LastIndexWords + axis] - first + 1;
  }

  const auto exponent = static_cast<int>(slot.record.second);
  if (exponent == ExponentOfNaN)
  {
    return measures;
  }
  measures.minimum = ValueAs<double>(ValueOfSortKey(slot.record.leastKey, slot.block.type));
  measures.maximum = ValueAs<double>(ValueOfSortKey(slot.record.greatestKey, slot.block.type));
  if (exponent == ExponentOfInfinity)
  {
    measures.sum = measures.minimum + measures.maximum;
    measures.sumOfSquares = HUGE_VAL;
    return measures;
  }
  measures.sum = ValueOfWords(slot.words + SumWords, SquaresWords - SumWords, true, exponent);
  measures.sumOfSquares = ValueOfWords(slot.words + SquaresWords, WordsOfMeasures - SquaresWords, false, 2 * exponent);
  return measures;
}
} // namespace

std::vector<LabelCount>
CountLabels(Job & job, const Source & labels)
{
  return CountKeys(job, LabelTableKind::Counts, labels, labels, {});
}

std::vector<LabelCount>
CountLabelPairs(Job & job, const Source & labels, const Source & others, const Passes & before)
{
  return CountKeys(job, LabelTableKind::Pairs, labels, others, before);
}

void
LabelMeasures::Merge(const LabelMeasures & other)
{
  count += other.count;
  bounds = bounds.Enclosing(other.bounds);
  minimum = std::min(minimum, other.minimum);
  maximum = std::max(maximum, other.maximum);
  sum += other.sum;
  sumOfSquares += other.sumOfSquares;
}

std::vector<LabelMeasures>
MeasureLabels(Job & job, const Source & values, const Source & labels)
{
  std::vector<LabelMeasures> measures;
  const auto                 take = [&measures](const LabelSlot & slot) { measures.push_back(MeasuresOf(slot)); };
  RunReduction(job,
               values,
               { FillLabelTables(
                 LabelTableKind::Measures, values, labels, [&] { measures.clear(); }, take) });

  // The order of the slots changes from run to run, and must not show in the rounding of the sums.
  const auto keyOf = [](const LabelMeasures & part) {
    return std::tuple(
      part.label, part.minimum, std::isnan(part.sum) ? 0 : part.sum, std::isnan(part.sum) ? 0 : part.sumOfSquares);
  };
  SortAndMerge(measures, keyOf, [](LabelMeasures & total, const LabelMeasures & part) {
    if (total.label == part.label)
    {
      total.Merge(part);
    }
    return total.label == part.label;
  });
  return measures;
}
} // namespace itk::ocl
