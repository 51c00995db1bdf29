// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclLabelOps_h
#define itkOclLabelOps_h

#include "detail/itkOclScalarValue.h"
#include "itkOclPass.h"

/** \file
 * Operations on images of labels. A label is any value of a scalar pixel but NaN. */

namespace itk::ocl
{
struct LabelCount
{
  ScalarValue   label;
  ScalarValue   otherLabel;
  std::uint64_t count;
};

/** In rising order of the labels. The other label is 0. */
OclImaging_EXPORT std::vector<LabelCount>
                  CountLabels(Job & job, const Source & labels);

/** Counts the pixels that have each pair of labels. The passes make the other labels, and must keep the region. */
OclImaging_EXPORT std::vector<LabelCount>
                  CountLabelPairs(Job & job, const Source & labels, const Source & others, const Passes & before = {});

/** Of the values at the pixels of one label. */
struct OclImaging_EXPORT LabelMeasures
{
  ScalarValue   label;
  std::uint64_t count;
  Region        bounds;

  /** They pass over NaN. If there is nothing else, the minimum is above the maximum. */
  double minimum;
  double maximum;

  long double sum;
  long double sumOfSquares;

  /** Takes in other pixels of the label. */
  void
  Merge(const LabelMeasures & other);
};

/** In rising order of the labels. */
OclImaging_EXPORT std::vector<LabelMeasures>
                  MeasureLabels(Job & job, const Source & values, const Source & labels);

/** Gives each of the old labels, which must be in rising order, its new label. All others become 0. */
OclImaging_EXPORT Pass
MapLabels(const Layout & output, std::vector<ScalarValue> oldLabels, std::vector<ScalarValue> newLabels);

/** The label that most of the inputs have, or the undecided one if several have as many. Negative labels do not vote.
 */
OclImaging_EXPORT Pass
Vote(const Layout & output, const std::vector<Source> & otherInputs, const ScalarValue & undecided);
} // namespace itk::ocl

#endif
