// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_LabelCodes_h
#define src_io_LabelCodes_h

#include "io/AnyImage.h"

#include <filesystem>
#include <unordered_map>

namespace itk::ocl::io
{
/** \brief Numbers the labels of several images with small codes, so that one pixel type serves them all.
 *
 * A label is any whole number, in any pixel type. The label 0 has the code 0.
 */
class LabelCodes
{
public:
  using Code = std::uint32_t;

  /** Throws if the image has several components, or a value that is no whole number. */
  AnyImage
  Encode(const AnyImage & labels, const std::filesystem::path & file);

  /** The type must hold each label that the image has. */
  AnyImage
  Decode(const AnyImage & codes, ScalarType type) const;

  /** A new label gets the next code. */
  Code
  CodeOf(std::int64_t label);

  /** By their codes. */
  const std::vector<std::int64_t> &
  GetLabels() const
  {
    return m_Labels;
  }

  /** In rising order of their labels. */
  std::vector<Code>
  SortCodes() const;

private:
  std::vector<std::int64_t>              m_Labels{ 0 };
  std::unordered_map<std::int64_t, Code> m_Codes{ { 0, 0 } };
};
} // namespace itk::ocl::io

#endif
