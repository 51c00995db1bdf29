// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "bindings/Image.h"

#include "bindings/Call.h"
#include "detail/itkOclGatherOps.h"
#include "detail/itkOclIntermediate.h"
#include "pairs/DescribeImage.h"

#include <nanobind/ndarray.h>

#include <mutex>

namespace itk::ocl::python
{
namespace
{
IOPixelEnum
KindOf(unsigned int components)
{
  return components > 1 ? IOPixelEnum::VECTOR : IOPixelEnum::SCALAR;
}

Source
SourceOfHost(const io::AnyImage & pixels)
{
  const Layout layout = LayoutOn(pixels.GetGrid(), pixels.GetPixelFormat().Type, pixels.GetPixelFormat().Components);
  return {
    layout, layout.region, [] { return Volume(); }, [pixels] { return pixels.GetBuffer(); }, [](const Volume &) {}
  };
}

Image
FromBytes(const nb::ndarray<const std::uint8_t, nb::c_contig, nb::device::cpu> & bytes,
          const io::AnyGrid &                                                    grid,
          const std::string &                                                    type,
          unsigned int                                                           components)
{
  const io::PixelFormat format{ ParseScalarType(type), components, KindOf(components) };
  if (grid.empty() || grid.size() > MaximumDimension || bytes.size() == 0 ||
      io::CountBytes(grid, format) != static_cast<double>(bytes.size()))
  {
    throw std::invalid_argument("an image needs from 1 to 4 axes, and a pixel for each point of its grid");
  }
  auto * const pixels = reinterpret_cast<std::byte *>(const_cast<std::uint8_t *>(bytes.data()));
  return Image({ grid, format, { pixels, [bytes](std::byte *) {} } });
}

nb::ndarray<nb::numpy, std::uint8_t>
ToBytes(const Image & image)
{
  auto              pixels = std::make_unique<io::AnyImage>(WithoutGil([&image] { return image.ToHost(); }));
  const nb::capsule owner(pixels.get(), [](void * held) noexcept { delete static_cast<io::AnyImage *>(held); });
  io::AnyImage &    held = *pixels.release();
  return { held.GetBuffer(), { held.GetSizeInBytes() }, owner };
}
} // namespace

Image::Image(const io::AnyImage & pixels)
  : Image(pixels.GetGrid(), SourceOfHost(pixels), pixels.GetPixelFormat().Kind)
{}

Image::Image(io::AnyGrid grid, const Layout & layout, const std::function<void(const Sink &)> & fill)
  : Image(io::AnyImage(std::move(grid), { layout.type, layout.components, KindOf(layout.components) }))
{
  fill({ layout, false, [this] { return const_cast<void *>(m_Source.findOnHost()); }, [](const Volume &) {} });
}

Image
Image::Compute(Job & job, const Source & source, const Passes & passes, io::AnyGrid grid, bool staysOnDevice)
{
  const Layout & layout = passes.back().output;
  if (!staysOnDevice)
  {
    return { std::move(grid), layout, [&](const Sink & sink) { RunPasses(job, source, { { passes, sink } }); } };
  }
  Source result = MakeIntermediate(job, source, passes);

  // Only one thread may download it.
  result.findOnHost = [download = result.findOnHost, mutex = std::make_shared<std::mutex>()] {
    const std::lock_guard lock(*mutex);
    return download();
  };
  return { std::move(grid), std::move(result), KindOf(layout.components) };
}

Source
Image::GetSourceAt(const Extent & start) const
{
  Source source = m_Source;
  if (start != Extent{})
  {
    source.buffered.region.index = source.wanted.index = start;
    source.findOnDevice = [] { return Volume(); };
  }
  return source;
}

io::AnyImage
Image::ToHost() const
{
  auto * const pixels = static_cast<std::byte *>(const_cast<void *>(m_Source.findOnHost()));
  return { m_Grid,
           { this->GetLayout().type, this->GetLayout().components, m_Kind },
           { pixels, [owner = m_Source](std::byte *) {} } };
}

RegistrationImage
Image::DescribeForRegistration() const
{
  if (m_Grid.size() < 2)
  {
    throw std::invalid_argument("a registration needs images of at least 2 dimensions");
  }
  const Layout & layout = this->GetLayout();
  return { layout.type,           layout.dimension,    apps::DescribeGrid(m_Grid), nullptr,
           m_Source.findOnDevice, m_Source.findOnHost, layout.components };
}

Layout
LayoutOn(const io::AnyGrid & grid, ScalarType type, unsigned int components)
{
  Layout layout{ type, components, static_cast<unsigned int>(grid.size()), {} };
  for (std::size_t axis = 0; axis < grid.size(); ++axis)
  {
    layout.region.size.at(axis) = static_cast<std::int64_t>(grid[axis].Size);
  }
  return layout;
}

ScalarType
ParseScalarType(const std::string & name)
{
  if (const auto type = FindScalarType(name))
  {
    return *type;
  }
  throw std::invalid_argument(name + " is not a pixel type; use a type of integers, float32 or float64");
}

void
BindImage(nb::module_ & module)
{
  nb::class_<io::Axis>(module, "Axis")
    .def(nb::init<std::size_t, double, double, std::vector<double>>())
    .def_ro("size", &io::Axis::Size)
    .def_ro("spacing", &io::Axis::Spacing)
    .def_ro("origin", &io::Axis::Origin)
    .def_ro("direction", &io::Axis::Direction);

  nb::class_<Image>(module, "Image")
    .def_static("from_bytes", FromBytes)
    .def("to_bytes", ToBytes)
    .def("to_device",
         [](const Image & image) {
           return OnDevice("to_device", nb::none(), [&](Job & job) {
             return Image::Compute(job, image.GetSource(), { GatherPass(image.GetLayout()) }, image.GetGrid(), true);
           });
         })
    .def_prop_ro("axes", [](const Image & image) { return image.GetGrid(); })
    .def_prop_ro("type", [](const Image & image) { return InfoOf(image.GetLayout().type).name; })
    .def_prop_ro("components", [](const Image & image) { return image.GetLayout().components; })
    .def_prop_ro("is_on_device",
                 [](const Image & image) { return image.GetSource().findOnDevice().buffer != nullptr; });
}
} // namespace itk::ocl::python
