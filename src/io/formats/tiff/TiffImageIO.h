// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_TiffImageIO_h
#define src_io_formats_tiff_TiffImageIO_h

#include "io/formats/GridImageIO.h"

namespace itk::ocl::io
{
/** \brief Reads and writes TIFF and BigTIFF, with the axes and the spacing of ImageJ, OME and tifffile.
 *
 * Channels are the components of a pixel, and frames are the fourth axis. Lengths are in millimetres.
 */
class TiffImageIO : public GridImageIO
{
public:
  using Self = TiffImageIO;
  using Pointer = SmartPointer<Self>;
  itkFactorylessNewMacro(Self);
  itkTypeMacro(TiffImageIO, GridImageIO);

  bool
  CanReadFile(const char * name) override;

  void
  ReadImageInformation() override;

  bool
  CanStreamRead() override;


  void
  Read(void * buffer) override;

  bool
  CanWriteFile(const char * name) override;

  void
  WriteFrom(const PixelSource & pixels) override;

private:
  struct Source;
  std::shared_ptr<Source> m_Source; ///< What ReadImageInformation() found.
};
} // namespace itk::ocl::io

#endif
