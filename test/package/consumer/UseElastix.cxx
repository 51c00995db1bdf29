// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Takes an elastix translation through an HDF5 file, and succeeds if it still moves a point as it should.

#include "itkOclTransformChain.h"

#include <iostream>

int
main()
{
  try
  {
    const itk::OclTransformChain chain({ itk::OclParameterMap::Parse(R"((Transform "TranslationTransform")
(FixedImageDimension 2)
(MovingImageDimension 2)
(NumberOfParameters 2)
(TransformParameters 3 -4)
)") });
    itk::OclWriteTransformFile(*chain.GetAnyTransform(), "translation.h5");
    const auto read = itk::OclReadTransformFile("translation.h5");

    const itk::Point<double, 2> start(1.0);
    const auto                  end = dynamic_cast<itk::Transform<double, 2, 2> &>(*read).TransformPoint(start);
    return end[0] == 4 && end[1] == -3 ? EXIT_SUCCESS : EXIT_FAILURE;
  }
  catch (const std::exception & error)
  {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
