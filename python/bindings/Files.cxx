// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "bindings/Files.h"

#include "bindings/Call.h"
#include "bindings/Image.h"
#include "bindings/Transform.h"
#include "io/ImageFiles.h"
#include "io/ReadImage.h"
#include "io/TransformFiles.h"
#include "io/WriteImage.h"

namespace itk::ocl::python
{
namespace
{
using Path = std::filesystem::path;

void
WriteFolder(const Path &                               path,
            const std::map<std::string, Image> &       images,
            const std::map<std::string, Transform> &   transforms,
            const std::map<std::string, std::string> & texts,
            const std::vector<Path> &                  staleNames)
{
  RunWithoutGil([&] {
    const auto       lock = LockFileFormats();
    io::OutputFolder folder(path);
    for (const auto & [name, image] : images)
    {
      io::WriteImage(image.ToHost(), folder, name);
    }
    for (const auto & [name, transform] : transforms)
    {
      io::WriteItkTransform(*transform.Map, folder, name);
    }
    for (const auto & [name, text] : texts)
    {
      folder.AddText(name, text);
    }
    for (const Path & name : staleNames)
    {
      folder.RemoveOnCommit(name);
    }
    folder.Commit({});
  });
}
} // namespace

std::unique_lock<std::mutex>
LockFileFormats()
{
  static std::mutex mutex;
  return std::unique_lock(mutex);
}

void
BindFiles(nb::module_ & module)
{
  module.def("read_image", [](const Path & path) {
    return WithoutGil([&] {
      const auto lock = LockFileFormats();
      return Image(io::ReadImage(path));
    });
  });
  module.def("read_field", [](const Path & path) {
    return WithoutGil([&] {
      const auto           lock = LockFileFormats();
      const io::FieldImage field = io::ReadFieldImage(path);
      if (field.Kind != elx::FieldKind::Displacements)
      {
        throw std::invalid_argument("the file holds no plain displacements; read it with Transform(path)");
      }
      return Image(field.Vectors);
    });
  });
  module.def("files_of_image", io::FilesOfImage);
  module.def(
    "write_folder", WriteFolder, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg("stale") = std::vector<Path>());
}
} // namespace itk::ocl::python
