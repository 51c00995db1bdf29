// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/TransformModel.h"

namespace itk::ocl::reg
{
bool
AddsToInitial(const Options & options)
{
  return options.At(0).Choice("HowToCombineTransforms", "Compose", { "Compose", "Add" }) == "Add";
}

std::unique_ptr<TransformModel>
ReadTransformModel(const Options & options, const Inputs & inputs)
{
  static const Table<ModelReader *> transforms{
    { "AffineTransform", ReadAffine },         { "BSplineTransform", ReadBSpline },
    { "EulerTransform", ReadEuler },           { "RecursiveBSplineTransform", ReadBSpline },
    { "SimilarityTransform", ReadSimilarity }, { "TranslationTransform", ReadTranslation }
  };
  return options.At(0).Pick("Transform", {}, transforms)(options.For("Transform", 0), inputs);
}
} // namespace itk::ocl::reg
