// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_test_registration_Reference_h
#define OclImaging_test_registration_Reference_h

#include "registration/Phantom.h"

namespace test::registration
{
/** A metric's value in double precision, from its definition and ITK's interpolators and transforms.
 *
 * It takes the request's first images and masks, unsmoothed, and every other pixel along each axis. `keys` gives the
 * orders, bins and normalisation. The transform is that of the maps, in which the last is the running stage's. */
double
ReferenceValue(const std::string &                  metric,
               const OclParameterMap &              keys,
               const ocl::RegistrationRequest &     request,
               const std::vector<OclParameterMap> & transformMaps);
} // namespace test::registration

#endif
