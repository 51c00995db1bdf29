// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_bindings_Image_h
#define OclImaging_bindings_Image_h

#include "detail/itkOclRegistrationImage.h"
#include "detail/itkOclScalarTypes.h"
#include "io/AnyImage.h"
#include "itkOclPass.h"

namespace itk::ocl::python
{
/** An image on the host or on a device. Nothing changes its pixels, so copies and threads may share them. */
class Image
{
public:
  explicit Image(const io::AnyImage & pixels);

  /** What `fill` writes to the sink. It has that layout, and lies on a grid of the layout's size. */
  Image(io::AnyGrid grid, const Layout & layout, const std::function<void(const Sink &)> & fill);

  /** The result of the passes, which lies on a grid of its size. If it is to stay, it is on the device while there is
   * room. */
  static Image
  Compute(Job & job, const Source & source, const Passes & passes, io::AnyGrid grid, bool staysOnDevice);

  const io::AnyGrid &
  GetGrid() const
  {
    return m_Grid;
  }

  const Layout &
  GetLayout() const
  {
    return m_Source.buffered;
  }

  const Source &
  GetSource() const
  {
    return m_Source;
  }

  /** The same pixels, as those of a larger image from that index on. It must not be a result on the device. */
  Source
  GetSourceAt(const Extent & start) const;

  /** Downloads the pixels if need be, and shares them. */
  io::AnyImage
  ToHost() const;

  RegistrationImage
  DescribeForRegistration() const;

private:
  Image(io::AnyGrid grid, Source source, IOPixelEnum kind)
    : m_Grid(std::move(grid))
    , m_Source(std::move(source))
    , m_Kind(kind)
  {}

  io::AnyGrid m_Grid;
  Source      m_Source;
  IOPixelEnum m_Kind;
};

Layout
LayoutOn(const io::AnyGrid & grid, ScalarType type, unsigned int components);

/** By NumPy's name for it. */
ScalarType
ParseScalarType(const std::string & name);

/** One value for each axis, and `rest` for the axes that an image lacks. */
template <typename TValue>
std::array<TValue, MaximumDimension>
ForEachAxis(const std::vector<TValue> & values, TValue rest = 0)
{
  std::array<TValue, MaximumDimension> all;
  all.fill(rest);
  std::copy_n(values.begin(), std::min(values.size(), all.size()), all.begin());
  return all;
}
} // namespace itk::ocl::python

#endif
