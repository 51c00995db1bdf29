// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_DetachedHeader_h
#define src_io_DetachedHeader_h

#include "io/ImageFiles.h"

#include <optional>
#include <string>

namespace itk::ocl::io
{
/** \brief A MetaImage or NRRD header whose pixels are in other files.
 *
 * People write these in text editors. ITK refuses some of what that leaves behind, and after a comment or a byte order
 * mark it skips a field without a word.
 */
class DetachedHeader
{
public:
  /** Empty for any other file. Throws, naming the line, where a field cannot be understood. */
  static std::optional<DetachedHeader>
  Read(const std::filesystem::path & path);

  /** The files that it names one by one: a pattern such as "slice%03d.raw" is not expanded. */
  PathList
  GetDataFiles() const;

  /** The files that exist, and that a reader may take the pixels from. A pattern stands for every number. */
  PathList
  FindDataFiles() const;

  /** The header in the form that ITK expects, with `dataFolder` in front of each relative name. */
  std::string
  GetTidyText(const std::filesystem::path & dataFolder) const;

  bool
  IsTidy() const
  {
    return GetTidyText({}) == m_SavedText;
  }

private:
  std::filesystem::path    m_Folder;
  std::string              m_SavedText;
  std::string              m_Fields;       ///< Every line but those that name data files.
  std::string              m_DataFileLead; ///< What goes before the first name.
  std::vector<std::string> m_DataFiles;
};
} // namespace itk::ocl::io

#endif
