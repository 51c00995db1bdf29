// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Serves libFuzzer and the seeded test alike. CONTRIBUTING.md says how to run the fuzzer.

#include "Fuzz.h"

#include "itkOclPointMapping.h"
#include "itkOclTransformChain.h"

#include <fstream>

#include <unistd.h>

namespace itk::ocl::elastix_test
{
namespace
{
/** For the readers that take only a file. */
struct ScratchFile
{
  explicit ScratchFile(const std::string & contents) { std::ofstream(Path, std::ios::binary) << contents; }
  ITK_DISALLOW_COPY_AND_MOVE(ScratchFile);
  ~ScratchFile() { unlink(Path.c_str()); }

  const std::filesystem::path Path = std::filesystem::temp_directory_path() / ("ocl-fuzz-" + std::to_string(getpid()));
};

template <unsigned int VDimension>
void
InvertOnePoint(const OclAnyTransform & any)
{
  const auto & transform = dynamic_cast<const Transform<double, VDimension, VDimension> &>(any);
  OclPointMapping<VDimension>::Invert(transform, Point<double, VDimension>(1.5));
}

void
UseTransform(const OclAnyTransform & transform)
{
  (transform.GetInputSpaceDimension() == 2 ? InvertOnePoint<2> : InvertOnePoint<3>)(transform);
}

void
RequireRoundTrip(const OclParameterMap & map, OclParameterMap::Syntax syntax)
{
  const std::string written = map.Format(syntax);
  try
  {
    if (OclParameterMap::Parse(written, syntax).Format(syntax) != written)
    {
      throw std::logic_error("a written map reads back differently");
    }
  }
  catch (const OclFileError & error)
  {
    throw std::logic_error(std::string("a written map is refused: ") + error.what());
  }
}

void
UseMap(const std::string & contents, OclParameterMap::Syntax syntax)
{
  const auto map = OclParameterMap::Parse(contents, syntax);
  RequireRoundTrip(map, syntax);
  // The fuzzer must not read whichever files it happens to name.
  if (!map.Has("TransformFileName") && !map.Has("DeformationFieldFileName") &&
      !map.GetBool("UseBinaryFormatForTransformationParameters", false))
  {
    const OclTransformChain chain({ map, map });
    chain.GetDimension() == 2 ? chain.GetOutputGrid<2>()->Modified() : chain.GetOutputGrid<3>()->Modified();
    UseTransform(*chain.GetAnyTransform());
  }
}

void
UsePoints(const std::string & contents, bool isMesh)
{
  using SpatialMapping = OclPointMapping<3>;
  static const OclTransformChain chain(
    { OclParameterMap::Parse("(Transform TranslationTransform)(TransformParameters 1 2 3)") });
  if (isMesh)
  {
    SpatialMapping::MoveMesh(ScratchFile(contents).Path, *chain.GetTransform<3>());
    return;
  }
  SpatialMapping::ListForward(
    OclPointFile::Parse(contents, 3), *chain.GetTransform<3>(), *chain.GetOutputGrid<3>(), nullptr);
}
} // namespace

bool
ReadAnything(const std::string & input)
{
  const char        reader = input[0];
  const std::string contents = input.empty() ? "" : input.substr(1);
  try
  {
    if (reader == 'I')
    {
      UseTransform(*OclReadTransformFile(ScratchFile(contents).Path));
    }
    else if (reader == 'P' || reader == 'V')
    {
      UsePoints(contents, reader == 'V');
    }
    else
    {
      UseMap(contents, reader == 'T' ? OclParameterMap::Syntax::Toml : OclParameterMap::Syntax::Text);
    }
    return true;
  }
  catch (const OclFileError &)
  {
    return false;
  }
}
} // namespace itk::ocl::elastix_test

extern "C" int
LLVMFuzzerTestOneInput(const std::uint8_t * data, std::size_t size)
{
  itk::ocl::elastix_test::ReadAnything({ data, data + size });
  return 0;
}
