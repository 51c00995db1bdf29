// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_components_SeriesStages_h
#define OclImaging_elastix_components_SeriesStages_h

#include "detail/itkOclSeries.h"
#include "elastix/components/Stages.h"

/** \file
 * The transform maps of a series: those of the stack transforms, and of B-splines over space and time. */

namespace itk::ocl::elx
{
/** Whether a transform map has a meaning only for a series. */
bool
IsSeriesMap(const OclParameterMap & map);

/** The map's transform after the one before, which may be null. Both are OclSeriesTransforms. */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
AppendSeriesStage(const OclAnyTransform * before, const OclParameterMap & map, const StageContext & context);
} // namespace itk::ocl::elx

#endif
