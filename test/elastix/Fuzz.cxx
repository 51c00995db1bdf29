// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The entry point for libFuzzer. The first byte chooses the reader. docs/parameter-files.md says how to run it.

#include "ItkTextFile.h"
#include "TextFile.h"
#include "VtkPoints.h"

#include "itkOclPointMapping.h"
#include "itkOclTransformChain.h"

#include <cstdlib>

namespace itk::ocl::elx
{
namespace
{
template <unsigned int VDimension>
void
Use(const OclAnyTransform & any)
{
  const auto & transform = dynamic_cast<const Transform<double, VDimension, VDimension> &>(any);
  OclPointMapping<VDimension>::Invert(transform, Point<double, VDimension>(1.5));
}

void
Use(const OclAnyTransform & transform)
{
  transform.GetInputSpaceDimension() == 2 ? Use<2>(transform) : Use<3>(transform);
}

void
FuzzMap(const std::string & contents, OclParameterMap::Syntax syntax)
{
  const auto        map = OclParameterMap::Parse(contents, syntax);
  const std::string written = map.Format(syntax);
  try
  {
    if (OclParameterMap::Parse(written, syntax).Format(syntax) != written)
    {
      std::abort();
    }
  }
  catch (const OclFileError &)
  {
    std::abort();
  }
  // The fuzzer must not read whichever files it happens to name.
  if (!map.Has("TransformFileName") && !map.Has("DeformationFieldFileName") &&
      !map.GetBool("UseBinaryFormatForTransformationParameters", false))
  {
    const OclTransformChain chain({ map, map });
    chain.GetDimension() == 2 ? chain.GetOutputGrid<2>()->Modified() : chain.GetOutputGrid<3>()->Modified();
    Use(*chain.GetAnyTransform());
  }
}

void
Fuzz(char reader, const std::string & contents)
{
  switch (reader)
  {
    case 'T':
      return FuzzMap(contents, OclParameterMap::Syntax::Toml);
    case 'I':
      return Use(*ParseItkText(DecodeText(contents, {}), {}));
    case 'P':
      OclPointFile::Parse(contents, 3);
      return;
    case 'V':
      MoveVtkPoints(contents, [](VtkPoint &) {}, {});
      return;
    default:
      return FuzzMap(contents, OclParameterMap::Syntax::Text);
  }
}
} // namespace
} // namespace itk::ocl::elx

extern "C" int
LLVMFuzzerTestOneInput(const std::uint8_t * data, std::size_t size)
{
  try
  {
    if (size > 0)
    {
      itk::ocl::elx::Fuzz(static_cast<char>(data[0]), { data + 1, data + size });
    }
  }
  catch (const itk::OclFileError &)
  {
    // A refusal is a right answer. Any other exception ends the run.
    return 0;
  }
  return 0;
}
