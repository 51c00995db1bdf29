// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_Receipt_h
#define OclImaging_apps_elastix_ocl_Receipt_h

#include "PairFiles.h"

namespace itk::ocl::apps
{
/** A file in a pair's folder that says what its results were made from, so that a second run can skip the pair. */
class CompletionRecord
{
public:
  /** Notes the inputs as they are now. */
  CompletionRecord(const Flags & flags, const ParameterFiles & parameters);

  /** Whether the folder holds all the results of these very inputs. */
  bool
  IsCurrent() const;

  /** Before the first result is replaced. Returns the names of the earlier results. */
  io::PathList
  Remove() const;

  /** After the last result is in place. */
  void
  Write(const io::PathList & results) const;

private:
  std::filesystem::path m_File;
  std::string           m_Inputs;
};
} // namespace itk::ocl::apps

#endif
