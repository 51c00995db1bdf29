// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_apps_DicomSlice_h
#define test_apps_DicomSlice_h

#include <cstdint>
#include <map>
#include <string>

namespace itk::ocl::apps_test
{
/** A CT slice of 16-bit values, which is encoded without GDCM so that any part of it can be odd. */
struct DicomSlice
{
  static constexpr int Columns = 12;
  static constexpr int Rows = 10;

  enum class Syntax
  {
    Explicit,
    Implicit,
    RunLength
  };

  /** Slice `number` lies at z = 2.5 * number, and its pixel i is 1000 * number + i. */
  explicit DicomSlice(int number);

  void
  Set(std::uint32_t tag, const std::string & representation, const std::string & value);

  std::string
  Encode(Syntax syntax = Syntax::Explicit) const;

  std::map<std::uint32_t, std::pair<std::string, std::string>> Elements;
};

/** Slices 0 to count - 1, as IM0, IM1 and so on. */
void
SaveDicomSlices(const std::string & folder, int count, DicomSlice::Syntax syntax = DicomSlice::Syntax::Explicit);

/** A tag such as "0010|0010" as ITK reads it, without its padding. */
std::string
ReadDicomTag(const std::string & file, const std::string & tag);
} // namespace itk::ocl::apps_test

#endif
