// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_MovingImage_h
#define src_io_MovingImage_h

#include "io/AnyTransformix.h"
#include "io/ValueSummary.h"

#include <map>

namespace itk::ocl::io
{
enum class ImageContent : std::uint8_t
{
  Intensities, ///< Resampled as the map says.
  Labels       ///< Each value is copied in its own type, and those outside are 0, whatever the map says.
};

/** An image that is to follow the result of a registration, with all its channels and frames. */
class MovingImage
{
public:
  /** `name` is for messages, with its quotation marks. */
  MovingImage(AnyImage image, std::string name, ImageContent content = ImageContent::Intensities);

  /** Calls its argument with parts that cover the image. */
  using PartSource = std::function<void(const std::function<void(const AnyImage &)> &)>;

  /** For an image that is never in memory as a whole. Apply() is not for it. */
  MovingImage(AnyGrid grid, const PixelFormat & format, PartSource parts, std::string name, ImageContent content);

  const AnyGrid &
  GetGrid() const
  {
    return m_Grid;
  }

  /** Of the result for a chain with that output grid. */
  AnyGrid
  GetResultGrid(const AnyGrid & fixed) const;

  /** Of the result for a chain with that last map. Labels keep their type if ResultImagePixelType cannot hold them. */
  PixelFormat
  GetResultFormat(const OclParameterMap & map) const;

  /** Warns if it looks like labels, and the map would interpolate between them. `cure` ends the message. */
  void
  WarnIfLabelsAreMixed(const OclParameterMap & map, const std::string & cure) const;

  /** The arguments of AnyTransformix::ResampleImage(). */
  struct Resampling
  {
    AnyTransformix Transformix;
    ScalarType     ResultType;
    bool           HasNonFinite;
  };

  /** Warns of values that will be lost. */
  Resampling
  Prepare(const OclTransformChain & chain) const;

  /** For a result that is blank. Warns if that is for lack of overlap. */
  void
  ExplainBlankResult(const OclTransformChain & chain) const;

  /** The image on the chain's output grid, with those warnings. */
  AnyImage
  Apply(const OclTransformChain & chain, const AnyTransformix::FilterCallback & callback = {}) const;

private:
  const ValueSummary &
  Summarize(ScalarType resultType) const;

  AnyImage                                   m_Image;
  AnyGrid                                    m_Grid;
  PixelFormat                                m_Format;
  PartSource                                 m_Parts;
  std::string                                m_Name;
  ImageContent                               m_Content;
  mutable std::map<ScalarType, ValueSummary> m_Summaries;
};
} // namespace itk::ocl::io

#endif
