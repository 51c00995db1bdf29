// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Images.h"

#include "itkImageFileReader.h"

namespace test
{
itk::Image<float, 3>::Pointer
ReadBrain()
{
  const char * const path = std::getenv("ITK_OCL_TEST_BRAIN");
  return itk::ReadImage<itk::Image<float, 3>>(path ? path : "/usr/share/mricron/templates/ch2.nii.gz");
}

template <unsigned int VDimension>
typename itk::Image<float, VDimension>::Pointer
ReadTestData(const std::string & name)
{
  const char * const folder = std::getenv("ITK_OCL_TEST_DATA");
  return folder ? itk::ReadImage<itk::Image<float, VDimension>>(folder + ("/images/" + name)) : nullptr;
}

template itk::Image<float, 2>::Pointer
ReadTestData<2>(const std::string &);
template itk::Image<float, 3>::Pointer
ReadTestData<3>(const std::string &);
} // namespace test
