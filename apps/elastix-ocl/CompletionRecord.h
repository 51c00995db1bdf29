// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_CompletionRecord_h
#define OclImaging_apps_elastix_ocl_CompletionRecord_h

#include "ExtraFiles.h"
#include "FileList.h"

namespace itk::ocl::apps
{
/** A file in a pair's folder that says what its results were made from, so that a second run can skip the pair. */
class CompletionRecord
{
public:
  /** Notes the inputs as they are now. */
  CompletionRecord(const Flags & flags, const ParameterFiles & parameters);

  /** The files that a folder's record lists, and the record itself. None if there is no record. */
  static FileList
  ListAllFiles(const std::filesystem::path & folder);

  /** Nothing unless the folder holds the registration of these very inputs. Otherwise the extras that it lacks. */
  std::optional<std::vector<Extra>>
  FindMissingExtras() const;

  /** After a registration, with the names of all its files. */
  void
  Write(const io::PathList & names) const;

  /** After extras have been added, with the names of their files. */
  void
  Extend(const io::PathList & names) const;

private:
  /** The files of each extra, by the lines that ask for it. Those of the registration are under "". */
  using Sections = std::map<std::string, FileList>;

  struct Contents
  {
    std::string Inputs;
    Sections    Results;
  };

  static std::optional<Contents>
  Read(const std::filesystem::path & folder);

  void
  Save(Sections sections, const io::PathList & newNames) const;

  std::filesystem::path        m_Folder;
  std::string                  m_Inputs;
  std::map<std::string, Extra> m_Extras;
};
} // namespace itk::ocl::apps

#endif
