// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_ResultFolder_h
#define OclImaging_apps_elastix_ocl_ResultFolder_h

#include "io/OutputFolder.h"
#include "pairs/InputFiles.h"

#include "itkOclParameterMap.h"

#include <set>

namespace itk::ocl::apps
{
/** The folder of one registration. Its new files appear together in Commit(), and until then it is as it was. */
class ResultFolder
{
public:
  ResultFolder(const std::filesystem::path & path, io::PathList inputs, OtherInputs otherInputs);

  /** Has Commit() remove what an earlier run has left, so that no old stage passes for one of this run. */
  void
  ReplaceEarlierRun(const std::vector<OclParameterMap> & stages);

  /** Throws if a file of that name would replace an input or another output, or could not be written. */
  void
  Reserve(const std::filesystem::path & name);

  /** The number from which files InitialTransform.N.* replace nothing that stays. */
  std::uint64_t
  FindFreeInitialNumber() const;

  io::OutputFolder &
  GetFiles()
  {
    return m_Files;
  }

  /** Adds a hidden list of the new files that a later run could not tell by their names, if there are any. */
  void
  ListUnusualFiles() const;

  /** Returns the names of the new files. */
  io::PathList
  Commit();

private:
  io::OutputFolder                m_Files;
  io::PathList                    m_Inputs;
  OtherInputs                     m_OtherInputs;
  std::set<std::filesystem::path> m_Earlier;
  std::set<std::filesystem::path> m_Reserved;
};
} // namespace itk::ocl::apps

#endif
