// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "bindings/Files.h"

#include "bindings/Call.h"
#include "bindings/Image.h"
#include "bindings/Transform.h"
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
            const std::map<std::string, std::string> & texts)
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
  module.def("write_folder", WriteFolder);
}
} // namespace itk::ocl::python
