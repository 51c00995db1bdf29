// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_DicomFile_h
#define src_io_DicomFile_h

#include "io/AnyImage.h"

#include "itkImageIOBase.h"
#include "vnl/vnl_vector_fixed.h"

#include <filesystem>
#include <map>
#include <optional>

namespace itk::ocl::io
{
/** A DICOM tag's group and element, as in 0x0020'000E. */
using DicomTag = std::uint32_t;

namespace tags
{
constexpr DicomTag SopClass = 0x0008'0016;
constexpr DicomTag Modality = 0x0008'0060;
constexpr DicomTag SeriesDescription = 0x0008'103E;
constexpr DicomTag ModelName = 0x0008'1090;
constexpr DicomTag Thickness = 0x0018'0050;
constexpr DicomTag SliceSpacing = 0x0018'0088;
constexpr DicomTag Series = 0x0020'000E;
constexpr DicomTag Instance = 0x0020'0013;
constexpr DicomTag Position = 0x0020'0032;
constexpr DicomTag Orientation = 0x0020'0037;
constexpr DicomTag Samples = 0x0028'0002;
constexpr DicomTag Photometric = 0x0028'0004;
constexpr DicomTag Frames = 0x0028'0008;
constexpr DicomTag Rows = 0x0028'0010;
constexpr DicomTag Columns = 0x0028'0011;
constexpr DicomTag PixelSpacing = 0x0028'0030;
constexpr DicomTag BitsAllocated = 0x0028'0100;
constexpr DicomTag Intercept = 0x0028'1052;
constexpr DicomTag Slope = 0x0028'1053;
} // namespace tags

using DicomPoint = vnl_vector_fixed<double, 3>;

/** \brief What a DICOM file says before its pixels.
 *
 * GDCM makes up the pixels that a file lacks, and its list of a folder leaves out a file that it cannot parse.
 */
struct DicomFile
{
  /** Whether the file starts as the standard asks. Older files have no such mark. */
  static bool
  HasMark(const std::filesystem::path & file);

  /** Empty for a file that is not DICOM. Throws if the file ends within its pixels. */
  static std::optional<DicomFile>
  Read(const std::filesystem::path & file);

  /** Without its padding. Empty if the file lacks it. */
  std::string
  GetText(DicomTag tag) const;

  /** Empty unless the tag has `count` numbers. */
  std::vector<double>
  GetNumbers(DicomTag tag, std::size_t count) const;

  /** For ITK's reader, once it has read this file's header. It gives several frames their positions, of which ITK uses
   * only the first, and warns or throws where ITK's values are not the file's. */
  void
  Mend(ImageIOBase & io) const;

  std::filesystem::path           Path;
  std::map<DicomTag, std::string> Texts;          ///< The short values of the top level.
  std::vector<DicomPoint>         FramePositions; ///< Where it has one for each frame.
  bool                            HasPixels{};    ///< A report has none, and nor has an image that ends early.
  bool                            HasScalePerFrame{};
  double                          PixelBytes{}; ///< Uncompressed.
};

/** The axis through two or more positions. Empty unless they are evenly spaced, in their order. */
std::optional<Axis>
FindSliceAxis(const std::vector<DicomPoint> & positions);
} // namespace itk::ocl::io

#endif
