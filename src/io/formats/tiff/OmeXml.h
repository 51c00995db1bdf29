// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_OmeXml_h
#define src_io_formats_tiff_OmeXml_h

#include "io/formats/tiff/Fields.h"

#include <vector>

namespace itk::ocl::io
{
/** A TiffData element: a run of pages, and the plane that the first is. */
struct OmeRun
{
  Fields      Attributes;
  std::string Uuid; ///< Of the file that holds the pages. Both are empty for the file of the description.
  std::string FileName;
};

/** A Pixels element. */
struct OmeSeries
{
  Fields              Attributes;
  std::vector<OmeRun> Runs;
};

struct OmeDocument
{
  std::string            Uuid;
  std::string            CompanionFile; ///< Where the metadata is, if it is not here.
  std::vector<OmeSeries> Series;
};

/** Nothing, if the text is not OME-XML. Also nothing, and a warning, if it is malformed. */
std::optional<OmeDocument>
ParseOmeXml(const std::string & text);
} // namespace itk::ocl::io

#endif
