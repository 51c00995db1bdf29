// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclTransformFile.h"

#include "elastix/files/AffineMap.h"
#include "elastix/files/ItkTransforms.h"
#include "elastix/files/MatrixFile.h"
#include "elastix/files/StoredTransforms.h"
#include "elastix/files/Syntax.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include "itkHDF5TransformIO.h"
#include "itkMatlabTransformIO.h"
#include "itkTransformFileWriter.h"
#include "itkTxtTransformIO.h"

#include <algorithm>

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
IsMatlab(const std::filesystem::path & file)
{
  return ExtensionOf(file) == ".mat";
}

bool
IsComposite(const OclAnyTransform & transform)
{
  return transform.GetNameOfClass() == std::string("CompositeTransform");
}

/** Chosen here, so that the program need not register ITK's formats. */
TransformIOBaseTemplate<double>::Pointer
CreateIO(const std::filesystem::path & file)
{
  if (IsHdf5(file))
  {
    return HDF5TransformIOTemplate<double>::New().GetPointer();
  }
  if (IsMatlab(file))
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

StoredTransforms
ReadStoredTransforms(const std::filesystem::path & file)
{
  if (IsHdf5(file))
  {
    return ReadItkHdf5(file);
  }
  if (IsMatrixFile(file))
  {
    throw OclFileError(file,
                       0,
                       "it is a plain matrix, as greedy, NiftyReg and FSL write, and not an ITK transform; "
                       "`itkocl resample --convention` applies it");
  }
  // greedy gives the extension of MATLAB to ITK's text too.
  if (IsMatlab(file) && !StartsAsItkText(file))
  {
    return ParseItkMatlab(ReadBytes(file, OclFileLimits::TextBytes), file);
  }
  RequireFewEnoughWords(file);
  return ParseItkText(DecodeText(ReadBytes(file, OclFileLimits::TextBytes), file), file);
}
} // namespace

OclAnyTransform::Pointer
OclReadTransformFile(const std::filesystem::path & file)
{
  return AssembleTransforms(ReadStoredTransforms(file), file);
}

OclAnyTransform::Pointer
OclMakeIdentityTransform(unsigned int dimension)
{
  return OclMakeTransform(TypeName("TranslationTransform", dimension), {}, Numbers(dimension));
}

bool
OclIsTransformFile(const std::filesystem::path & file)
{
  return IsHdf5(file) || IsMatlab(file) || ExtensionOf(file) == ".tfm" || StartsAsItkText(file);
}

std::string
ocl::elx::FindUnstorablePart(const OclAnyTransform & transform, const std::filesystem::path & file)
{
  // ITK crashes on a composite in this format.
  const bool isLinear = transform.GetTransformCategory() == OclAnyTransform::TransformCategoryEnum::Linear;
  return IsMatlab(file) && IsComposite(transform) && !isLinear ? "a chain with a deformation in the .mat format"
                                                               : OclFindUnstorablePart(transform);
}

void
OclWriteTransformFile(OclAnyTransform & transform, const std::filesystem::path & file)
{
  if (!IsHdf5(file) && !IsMatlab(file) && ExtensionOf(file) != ".tfm")
  {
    throw OclFileError(file, 0, "the name of a transform file must end in .h5, .hdf5, .mat or .tfm");
  }
  if (const std::string part = FindUnstorablePart(transform, file); !part.empty())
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
    const auto flat = OclComposeTransforms({ &transform });
    writer->SetInput(IsMatlab(file) && IsComposite(*flat) ? MergeLinearSteps(*flat) : flat);
    writer->Update();
  }
  catch (const ExceptionObject & error)
  {
    throw OclFileError(file, 0, "cannot write the file: " + CauseOf(error));
  }
}
} // namespace itk
