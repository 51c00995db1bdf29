// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_LabelDetector_h
#define src_io_LabelDetector_h

#include "io/AnyImage.h"

#include <array>

namespace itk::ocl::io
{
/** \brief Guesses whether an image holds labels, from a sample of its lines.
 *
 * Labels are whole numbers, of any pixel type, that change from one flat stretch to another. A measured image has few
 * such steps. A smooth one that was rounded has many, but they lead from one grey level to the next.
 */
class LabelDetector
{
public:
  /** The image may come in parts. */
  void
  Add(const AnyImage & image);

  bool
  FindsLabels() const;

private:
  struct Steps
  {
    std::size_t                            Count{};
    double                                 GreatestMagnitude{};
    std::vector<std::pair<double, double>> BetweenFlats;
  };

  void
  AddLine(const std::vector<double> & line, Steps & steps);

  bool                 m_IsRuledOut{};
  std::array<Steps, 3> m_StepsOfAxes;
};

bool
LooksLikeLabels(const AnyImage & image);

/** The start of a warning, for an image that looks like labels and is interpolated. */
std::string
DescribeMixedLabels(const std::string & imageName);
} // namespace itk::ocl::io

#endif
