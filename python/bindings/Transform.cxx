// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "bindings/Transform.h"

#include "bindings/Call.h"
#include "bindings/Files.h"
#include "bindings/Image.h"
#include "elastix/components/Stages.h"
#include "elastix/files/AffineMap.h"
#include "elastix/files/NamedFiles.h"
#include "io/AnyTransformix.h"
#include "io/TransformFiles.h"
#include "io/TransformReader.h"
#include "io/TransformStages.h"
#include "io/Warnings.h"
#include "pairs/BuiltInParameters.h"

namespace itk::ocl::python
{
namespace
{
using Path = std::filesystem::path;

Transform
ReadTransform(const Path & file, const std::string & convention, const io::AnyGrid & fixed, const io::AnyGrid & moving)
{
  return WithoutGil([&] {
    const auto lock = LockFileFormats();
    return Transform{ io::TransformReader("convention", convention).Read(file, { fixed, moving }) };
  });
}

/** The maps then name their data files by paths that work from anywhere. */
PlainMaps
ReadTransformMaps(const Path & file)
{
  return WithoutGil([&] {
    const auto              lock = LockFileFormats();
    const OclTransformChain chain = io::ReadChain(file);
    std::for_each(chain.GetWarnings().begin(), chain.GetWarnings().end(), io::Warn);
    PlainMaps maps;
    for (OclParameterMap map : chain.GetMaps())
    {
      if (const char * const key = elx::FindDataFileKey(map))
      {
        std::vector<std::string> reportedAlready;
        map.Set(key, { std::filesystem::absolute(elx::FindNamedFile(map, key, reportedAlready)) });
      }
      maps.push_back(map.ToPlainMap());
    }
    return maps;
  });
}

Transform
FromMatrix(const std::vector<std::vector<double>> & rows)
{
  Affine map;
  for (std::size_t row = 0; row < rows.size(); ++row)
  {
    std::copy_n(rows[row].begin(), rows.size(), map.matrix.at(row).begin());
    map.offset.at(row) = rows[row].at(rows.size());
  }
  return { elx::MakeAffineTransform(map, rows.size()) };
}

Transform
FromMaps(const PlainMaps & maps, const io::AnyGrid & moving)
{
  return WithoutGil([&] {
    const OclTransformChain chain = MakeChain(maps);
    if (!chain.UsesDirectionCosines() && moving.size() != chain.GetDimension())
    {
      throw std::invalid_argument(
        "with UseDirectionCosines \"false\", the transform has a meaning only with the moving image; give that too");
    }
    return Transform{ io::AnyTransformix(chain, OclParameterMap()).GetPhysicalTransform(moving) };
  });
}

/** The map of a step that is neither linear nor a B-spline lacks the key Transform. */
PlainMaps
DescribeSteps(const Transform & transform)
{
  PlainMaps maps;
  for (const OclAnyTransform::Pointer & step : io::ListSteps(*transform.Map))
  {
    maps.push_back(io::DescribeStep(*step).ToPlainMap());
  }
  return maps;
}

Transform
Compose(const std::vector<Transform> & transforms)
{
  std::vector<OclAnyTransform::Pointer> steps(transforms.size());
  std::transform(transforms.begin(), transforms.end(), steps.begin(), std::mem_fn(&Transform::Map));
  return { OclComposeTransforms(steps) };
}
} // namespace

OclTransformChain
MakeChain(const PlainMaps & maps)
{
  const auto lock = LockFileFormats();
  return OclTransformChain({ maps.begin(), maps.end() }, io::CheckedReaders());
}

void
BindTransform(nb::module_ & module)
{
  nb::class_<Transform>(module, "Transform")
    .def_static("read", ReadTransform)
    .def_static("from_matrix", FromMatrix)
    .def_static(
      "from_field",
      [](const Image & field) { return WithoutGil([&] { return Transform{ io::ToFieldTransform(field.ToHost()) }; }); })
    .def_static("from_maps", FromMaps)
    .def_static("compose", Compose)
    .def_prop_ro("dimension", [](const Transform & transform) { return transform.Map->GetInputSpaceDimension(); });

  module.def("is_elastix_file", io::TransformReader::IsElastixFile);
  module.def("read_transform_maps", ReadTransformMaps);
  module.def("write_transform_maps", [](const PlainMaps & maps, const Path & folder) {
    return WithoutGil([&] { return MakeChain(maps).Write(folder); });
  });
  module.def("output_axes", [](const PlainMaps & maps) {
    return WithoutGil([&] { return io::AnyTransformix(MakeChain(maps), OclParameterMap()).GetOutputGrid(); });
  });
  module.def("read_parameter_map", [](const Path & file) { return OclParameterMap::Read(file).ToPlainMap(); });
  module.def("built_in_parameter_names", apps::ListBuiltInParameters);
  module.def("built_in_parameter_map", [](const std::string & name) {
    return OclParameterMap::Parse(apps::FindBuiltInParameters(name).value(), OclParameterMap::Syntax::Text, name)
      .ToPlainMap();
  });
  module.def("describe_steps", DescribeSteps);
}
} // namespace itk::ocl::python
