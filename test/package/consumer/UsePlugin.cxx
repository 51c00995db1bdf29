// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Knows only stock ITK, and succeeds if New() gives our filter all the same.

#include "itkShrinkImageFilter.h"

int
main()
{
  using Filter = itk::ShrinkImageFilter<itk::Image<float, 2>, itk::Image<float, 2>>;
  const std::string name = Filter::New()->GetNameOfClass();
  return name == "OclShrinkImageFilter" ? EXIT_SUCCESS : EXIT_FAILURE;
}
