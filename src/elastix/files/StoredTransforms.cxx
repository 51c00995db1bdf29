// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/StoredTransforms.h"

#include "elastix/files/InvertField.h"
#include "elastix/files/ItkTransforms.h"
#include "elastix/files/Words.h"

namespace itk::ocl::elx
{
namespace
{
bool
IsComposite(const StoredTransform & stored)
{
  return StartsWith(stored.TypeName, "CompositeTransform_");
}

OclAnyTransform::Pointer
Build(StoredTransform stored)
{
  std::string & type = stored.TypeName;
  if (const std::size_t precision = type.find("_float_"); precision != std::string::npos)
  {
    type.replace(precision, std::string_view("_float_").size(), "_double_");
  }
  // ITK ignores them.
  if (StartsWith(type, "TranslationTransform_") && stored.Line == 0)
  {
    stored.FixedParameters.reset();
  }
  if (IsComposite(stored) && stored.Parameters && !stored.Parameters->empty())
  {
    throw std::invalid_argument("it has the numbers of a CompositeTransform but not its parts, as when ITK writes one "
                                "to a .mat file; save the transform as .h5 or .tfm");
  }
  constexpr std::string_view slicerPrefix = "Inverse";
  const bool                 isInverse = StartsWith(type, slicerPrefix);
  if (isInverse && !StartsWith(type, "InverseDisplacementFieldTransform_"))
  {
    throw std::invalid_argument(Excerpt(type) + " is Slicer's inverse of a transform, which is not supported; convert "
                                                "it to a displacement field in Slicer's Transforms module");
  }

  const auto step = CreateTransform(type.substr(isInverse ? slicerPrefix.size() : 0),
                                    std::move(stored.FixedParameters).value_or(Numbers()),
                                    std::move(stored.Parameters).value_or(Numbers()));
  if (step->GetNumberOfParameters() == 0 && !IsComposite(stored) && !StartsWith(type, "Identity"))
  {
    throw std::invalid_argument("the transform has no parameters");
  }
  return isInverse ? InvertFieldTransform(*step) : step;
}
} // namespace

OclAnyTransform::Pointer
AssembleTransforms(StoredTransforms stored, const std::filesystem::path & file)
{
  if (stored.empty())
  {
    throw OclFileError(file, 0, "the file holds no transform");
  }
  if (stored.size() > 1 && !IsComposite(stored.front()))
  {
    throw OclFileError(
      file, stored[1].Line, "a second transform needs a CompositeTransform first, to give their order");
  }

  // The file lists a composite's steps from the last to the first.
  std::vector<OclAnyTransform::Pointer> steps;
  for (StoredTransform & one : stored)
  {
    const std::size_t line = one.Line;
    try
    {
      const auto step = Build(std::move(one));
      if (!steps.empty() && step->GetInputSpaceDimension() != steps.front()->GetInputSpaceDimension())
      {
        throw std::invalid_argument("its dimension is not that of the CompositeTransform");
      }
      steps.insert(steps.begin(), step);
    }
    catch (const std::invalid_argument & error)
    {
      throw OclFileError(file, line, error.what());
    }
  }
  return OclComposeTransforms(steps);
}

OclFileError
DamagedTransformError(const std::filesystem::path & file, const std::string & cause)
{
  return { file, 0, "it is damaged, or not an ITK transform file (" + cause + "); copy or export it again" };
}
} // namespace itk::ocl::elx
