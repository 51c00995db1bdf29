// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_CompletionRecord_h
#define OclImaging_apps_pairs_CompletionRecord_h

#include "cli/Flags.h"
#include "pairs/FileList.h"

#include <optional>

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

/** Lines that change when the file does. */
std::string
DescribeInput(const std::string & flag, const std::filesystem::path & name);

/** A file in a pair's folder that says what its results were made from, so that a second run can skip the pair. */
class CompletionRecord
{
public:
  static constexpr const char * Name = "finished.txt";

  /** Notes the inputs as they are now. `settings` is lines of text for all else that decides the results. */
  CompletionRecord(const Flags & flags, const std::string & settings, const std::vector<Extra> & extras = {});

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
