// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_ExtraFiles_h
#define OclImaging_apps_elastix_ocl_ExtraFiles_h

#include "PairFiles.h"
#include "ResultFolder.h"

#include "io/MovingImage.h"
#include "pairs/CompletionRecord.h"
#include "pairs/Report.h"

namespace itk::ocl::apps
{
std::vector<Extra>
ListExtras(const Flags & flags, const ParameterFiles & parameters);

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
