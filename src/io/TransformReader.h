// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_TransformReader_h
#define src_io_TransformReader_h

#include "io/AnyImage.h"

#include "itkOclTransformChain.h"

namespace itk::ocl::io
{
/** The grids of the images between which a transform maps. One that is not known is empty. */
struct ImageGrids
{
  AnyGrid Fixed;
  AnyGrid Moving;
};

/** Reads the transforms of ITK and other tools, as maps from the fixed image to the moving image in LPS. */
class TransformReader
{
public:
  /** The values of the option that gives the convention of files that cannot say theirs. */
  static std::vector<std::string>
  ListConventions();

  /** Whether the file is for ReadChain(), and not for Read(). */
  static bool
  IsElastixFile(const std::filesystem::path & file);

  /** For a program that has no such option. */
  TransformReader() = default;

  /** `option` is for messages. `convention` is one of ListConventions(), or empty if the option was not given. */
  TransformReader(std::string option, std::string convention)
    : m_Option(std::move(option))
    , m_Convention(std::move(convention))
  {}

  /** Reads one of ITK's files, a field, NiftyReg's control points or a plain matrix. FSL's files need the grids. */
  OclAnyTransform::Pointer
  Read(const std::filesystem::path & file, const ImageGrids & grids = {});

  /** A stage of the kind File may name anything that Read() takes without grids. */
  OclTransformChain
  ReadChain(const std::filesystem::path & file);

  /** Of those that were read. */
  std::size_t
  CountFslFiles() const
  {
    return m_FslFiles;
  }

  void
  WarnIfConventionIsUnused() const;

private:
  OclAnyTransform::Pointer
  ReadMatrix(const std::filesystem::path & file, const ImageGrids & grids);

  OclAnyTransform::Pointer
  ReadField(const std::filesystem::path & file, const ImageGrids & grids);

  bool
  IsFsl() const;

  std::string m_Option;
  std::string m_Convention;
  bool        m_IsConventionUsed{};
  std::size_t m_FslFiles{};
};
} // namespace itk::ocl::io

#endif
