// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_Report_h
#define OclImaging_apps_elastix_ocl_Report_h

#include "io/AnyImage.h"

#include "itkOclTransformFile.h"

namespace itk::ocl::apps
{
/** Checkerboards of the middle slices before and after, above the metric's curve at each level. */
io::AnyImage
DrawReport(const io::AnyImage &                     fixed,
           const io::AnyImage &                     moving,
           const OclAnyTransform &                  transform,
           const std::vector<std::vector<double>> & curves);
} // namespace itk::ocl::apps

#endif
