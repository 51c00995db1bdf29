// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclTransformFile.h"

#include "elastix/files/ItkTextFile.h"
#include "elastix/files/ItkTransforms.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include "itkHDF5TransformIO.h"
#include "itkMatlabTransformIO.h"
#include "itkTransformFileReader.h"
#include "itkTransformFileWriter.h"
#include "itkTxtTransformIO.h"

#include <algorithm>
#include <fstream>

namespace itk
{
using namespace ocl::elx;

namespace
{
bool
IsHdf5(const std::filesystem::path & file)
{
  return ExtensionOf(file) == ".h5" || ExtensionOf(file) == ".hdf5";
}

bool
IsBinary(const std::filesystem::path & file)
{
  return IsHdf5(file) || ExtensionOf(file) == ".mat";
}

/** Chosen here, so that the program need not register ITK's formats. */
TransformIOBaseTemplate<double>::Pointer
CreateIO(const std::filesystem::path & file)
{
  if (IsHdf5(file))
  {
    return HDF5TransformIOTemplate<double>::New().GetPointer();
  }
  if (IsBinary(file))
  {
    return MatlabTransformIOTemplate<double>::New().GetPointer();
  }
  return TxtTransformIOTemplate<double>::New().GetPointer();
}

/** Without the class name and address before it, or the list of all known transforms after it. */
std::string
CauseOf(const ExceptionObject & error)
{
  std::string_view  text = error.GetDescription();
  const std::size_t prefix = text.find("): ");
  text.remove_prefix(prefix == std::string_view::npos ? 0 : prefix + 3);
  return std::string(TakeLine(text));
}

OclAnyTransform::Pointer
ReadBinary(const std::filesystem::path & file)
{
  RegisterTransforms();
  const auto reader = TransformFileReaderTemplate<double>::New();
  reader->SetTransformIO(CreateIO(file));
  reader->SetFileName(file.string());
  reader->Update();
  const auto & transforms = *reader->GetTransformList();
  if (transforms.size() != 1)
  {
    throw std::invalid_argument("expected one transform, which may be a composite, but found " +
                                std::to_string(transforms.size()));
  }
  RequireUsable(*transforms.front());
  return transforms.front();
}
} // namespace

OclAnyTransform::Pointer
OclReadTransformFile(const std::filesystem::path & file)
{
  if (!IsBinary(file))
  {
    return ParseItkText(DecodeText(ReadBytes(file, OclFileLimits::TextBytes), file), file);
  }
  RequireReadable(file);
  try
  {
    return ReadBinary(file);
  }
  catch (const ExceptionObject & error)
  {
    throw OclFileError(file, 0, "it is damaged, or not an ITK transform file (" + CauseOf(error) + ")");
  }
  catch (const std::invalid_argument & error)
  {
    throw OclFileError(file, 0, error.what());
  }
}

OclAnyTransform::Pointer
OclMakeIdentityTransform(unsigned int dimension)
{
  return OclMakeTransform(TypeName("TranslationTransform", dimension), {}, Numbers(dimension));
}

bool
OclIsTransformFile(const std::filesystem::path & file)
{
  if (ExtensionOf(file) != ".txt")
  {
    return IsBinary(file) || ExtensionOf(file) == ".tfm";
  }
  std::string start(256, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  // In UTF-16, every other byte of these words is zero.
  start.erase(std::remove(start.begin(), start.end(), '\0'), start.end());
  return start.find("#Insight Transform File") != std::string::npos;
}

void
OclWriteTransformFile(OclAnyTransform & transform, const std::filesystem::path & file)
{
  if (!IsHdf5(file) && ExtensionOf(file) != ".tfm")
  {
    throw OclFileError(file, 0, "the name of a transform file must end in .h5, .hdf5 or .tfm");
  }
  if (const std::string part = OclFindUnstorablePart(transform); !part.empty())
  {
    throw OclFileError(file, 0, "ITK's files cannot hold " + part + "; convert the transform to a displacement field");
  }
  // HDF5 would report a bad path as a page of diagnostics.
  WriteBytes(file, "");
  try
  {
    const auto writer = TransformFileWriterTemplate<double>::New();
    writer->SetTransformIO(CreateIO(file));
    writer->SetFileName(file.string());
    // The writer cannot nest composites.
    writer->SetInput(OclComposeTransforms({ &transform }));
    writer->Update();
  }
  catch (const ExceptionObject & error)
  {
    throw OclFileError(file, 0, "cannot write the file: " + CauseOf(error));
  }
}
} // namespace itk
