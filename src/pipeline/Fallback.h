// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_pipeline_Fallback_h
#define OclImaging_pipeline_Fallback_h

#include "itkOclException.h"

#include "itkObject.h"

/** \file
 * Decides which failures the stock code makes up for, and tells the user of them. */

namespace itk::ocl
{
/** The error's description, starting with the filter's name. */
std::string
ReasonOf(const Object & filter, const ExceptionObject & error);

/** Warns once for each reason, or throws if fall-back is forbidden. */
void
ReportFallback(const std::string & reason);

/** For an override, which runs in a program that knows nothing of our variables: a malformed one allows fall-back. */
bool
OverridesMayFallBack();

/** Throws for a malformed variable, unless an override is at work and may fall back. */
bool
IsLogging();

/** For use in a handler. If an override is at work and may fall back, this throws an OclUnsupportedError in place of a
 * failure of our own code. It leaves alone the errors of ITK's code, and those that a program defines. */
void
RefuseOwnFailure();
} // namespace itk::ocl

#endif
