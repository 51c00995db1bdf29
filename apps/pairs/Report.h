// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_Report_h
#define OclImaging_apps_pairs_Report_h

#include "io/AnyImage.h"

#include <functional>
#include <string>

namespace itk::ocl::apps
{
/** The metric at each iteration, for each level of each stage. */
using MetricCurves = std::vector<std::vector<double>>;

struct ReportContents
{
  unsigned int Dimension{};
  io::AnyImage Fixed;
  io::AnyImage Moving;
  std::string  FixedName;
  std::string  MovingName;
  /** The transform's displacements on a grid, as float. */
  std::function<io::AnyImage(const io::AnyGrid &)> SampleDisplacements;
  /** Lines of figures or warnings. */
  std::vector<std::string> Notes{};
  MetricCurves             Curves{};
};

/** A picture by which to judge a registration: the images before and after, and the deformation, in each plane. */
io::AnyImage
DrawReport(const ReportContents & contents);
} // namespace itk::ocl::apps

#endif
