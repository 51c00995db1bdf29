// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_nifti_Nifti2ImageIO_h
#define src_io_formats_nifti_Nifti2ImageIO_h

#include "io/formats/GridImageIO.h"

#include <filesystem>

namespace itk::ocl::io
{
/** \brief Reads and writes NIfTI of versions 1 and 2, but not Analyze.
 *
 * The dictionary has the header's intent and form codes as strings, under the keys that ITK's reader uses. Vectors
 * are as stored, whatever their intent.
 */
class Nifti2ImageIO : public GridImageIO
{
public:
  using Self = Nifti2ImageIO;
  using Pointer = SmartPointer<Self>;
  itkFactorylessNewMacro(Self);
  itkTypeMacro(Nifti2ImageIO, GridImageIO);

  bool
  CanReadFile(const char * name) override;

  void
  ReadImageInformation() override;

  void
  Read(void * buffer) override;

  /** True unless the pixels are compressed. */
  bool
  CanStreamRead() override;

  /** Writes a copy that streams, and returns its name. */
  std::filesystem::path
  Decompress(const std::filesystem::path & folder) const;

  bool
  CanWriteFile(const char * name) override;

  void
  WriteFrom(const PixelSource & pixels) override;

private:
  struct Source;
  std::shared_ptr<const Source> m_Source; ///< What ReadImageInformation() found.
};
} // namespace itk::ocl::io

#endif
