// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_Completeness_h
#define src_io_Completeness_h

#include <stdexcept>
#include <string>

namespace itk
{
class ImageIOBase;
}

// Most of ITK's readers return an image from a file that stops early. These checks find such files.
namespace itk::ocl::io
{
class DamagedFileError : public std::runtime_error
{
public:
  explicit DamagedFileError(const std::string & evidence)
    : std::runtime_error("it is truncated or damaged (" + evidence + "); copy or export it again")
  {}
};

/** Throws if the files are too small to hold what the header claims. It reads no pixels. */
void
RequireRoomForPixels(const ImageIOBase & io);

/** `expansion` is the most bytes of pixels that one stored byte can stand for. */
void
RequireRoomForPixels(double claimed, double stored, double expansion);

/** For the formats whose readers make up the missing pixels. `io` has read the header. */
void
RequireCompleteFile(const ImageIOBase & io);

/** For the formats whose readers print a complaint and carry on. */
void
RequireNoReportOfDamage(const std::string & printedByReader);
} // namespace itk::ocl::io

#endif
