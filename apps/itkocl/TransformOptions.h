// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_TransformOptions_h
#define apps_itkocl_TransformOptions_h

#include "io/ImageFiles.h"
#include "io/TransformReader.h"

#include <CLI/App.hpp>

namespace itk::ocl::apps
{
/** What the --transform options give. */
struct Transforms
{
  OclAnyTransform::Pointer Composed;  ///< Null if there are none.
  io::AnyGrid              FixedGrid; ///< Empty unless the first is an elastix file with a Size.
  io::PathList             Files;

  /** Whether the first and the last are files of elastix that use the direction of the image beside them. */
  bool StartsWithElastix{};
  bool EndsWithElastix{};
};

/** --transform and --convention. */
class TransformOptions
{
public:
  TransformOptions() = default;

  /** For a command with options of its own. */
  TransformOptions(std::vector<std::string> files, std::string convention)
    : m_Files(std::move(files))
    , m_Convention(std::move(convention))
  {}

  /** This object must outlive the command. */
  void
  AddTo(CLI::App & command);

  bool
  IsEmpty() const
  {
    return m_Files.empty();
  }

  /** For a command that needs a transform, and also takes them as plain arguments. */
  void
  TakeArguments(const std::vector<std::string> & files);

  /** The grids are those of one frame. A file that needs one that is not known is refused. */
  Transforms
  Read(const io::ImageGrids & grids) const;

private:
  std::vector<std::string> m_Files;
  std::string              m_Convention;
};
} // namespace itk::ocl::apps

#endif
