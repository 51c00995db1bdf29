// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_ExtraFiles_h
#define OclImaging_apps_elastix_ocl_ExtraFiles_h

#include "PairFiles.h"
#include "ResultFolder.h"

#include "io/MovingImage.h"

namespace itk::ocl::apps
{
/** An output that a flag asks for, and that follows from a registration's result: a report, labels or a Jacobian. */
struct Extra
{
  std::string Flag;
  /** The flag's value. */
  std::string Value;
  std::string Stem;
  std::string Extension;

  /** Whether a file of the result folder is this output, or a part of it. */
  bool
  Owns(const std::filesystem::path & name) const;
};

std::vector<Extra>
ListExtras(const Flags & flags, const ParameterFiles & parameters);

/** The metric at each iteration, for each level of each stage. */
using MetricCurves = std::vector<std::vector<double>>;

class ExtraFiles
{
public:
  /** Reads the labels. Throws if a file could not be written, or would replace an input. */
  ExtraFiles(std::vector<Extra> extras, const PairFiles & pair, ResultFolder & folder);

  void
  Write(const OclTransformChain & chain, const MetricCurves & curves) const;

private:
  std::vector<Extra>                     m_Extras;
  const PairFiles &                      m_Pair;
  ResultFolder &                         m_Folder;
  std::map<std::string, io::MovingImage> m_Labels; ///< By the names of their files.
};
} // namespace itk::ocl::apps

#endif
