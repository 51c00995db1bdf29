// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_FileList_h
#define OclImaging_apps_pairs_FileList_h

#include "io/ImageFiles.h"

#include <string>
#include <string_view>

// The lines in which a record lists the files of a folder, each as its size and its name.
namespace itk::ocl::apps
{
struct ListedFile
{
  std::uintmax_t        Size{};
  std::filesystem::path Name;

  /** Whether the folder still has a file of that name and size. */
  bool
  StandsIn(const std::filesystem::path & folder) const;
};

using FileList = std::vector<ListedFile>;

/** The names of all the files below a folder, in order. */
io::PathList
ListFilesIn(const std::filesystem::path & folder);

FileList
ListFiles(const std::filesystem::path & folder, const io::PathList & names);

/** The names of those that stand in the folder. One that has changed is the user's now. */
io::PathList
FindStanding(const FileList & files, const std::filesystem::path & folder);

std::string
FormatFileList(const FileList & files);

/** Removes the lines of a list from the start of `text`. */
FileList
TakeFileList(std::string_view & text);

/** Empty if there is no such file. Throws if it is past the limit of size. */
std::string
ReadRecord(const std::filesystem::path & file);
} // namespace itk::ocl::apps

#endif
