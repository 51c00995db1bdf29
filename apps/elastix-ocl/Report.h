// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_Report_h
#define OclImaging_apps_elastix_ocl_Report_h

#include "common/AnyImage.h"

#include "itkOclTransformFile.h"

namespace itk::ocl::apps
{
/** Checkerboards of the middle slices before and after, above the metric's curve at each level. */
AnyImage
DrawReport(const AnyImage &                         fixed,
           const AnyImage &                         moving,
           const OclAnyTransform &                  transform,
           const std::vector<std::vector<double>> & curves);
} // namespace itk::ocl::apps

#endif
