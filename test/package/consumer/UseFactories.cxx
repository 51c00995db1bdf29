// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Succeeds if New() gives the stock filter before the factories are registered, and ours after.

#include "itkOclFactories.h"
#include "itkShrinkImageFilter.h"

int
main()
{
  using Filter = itk::ShrinkImageFilter<itk::Image<float, 2>, itk::Image<float, 2>>;
  const std::string before = Filter::New()->GetNameOfClass();
  itk::OclFactories::Register();
  const std::string after = Filter::New()->GetNameOfClass();
  return before == "ShrinkImageFilter" && after == "OclShrinkImageFilter" ? EXIT_SUCCESS : EXIT_FAILURE;
}
