// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_bindings_Bindings_h
#define OclImaging_bindings_Bindings_h

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

// The parts of oclimaging._core, which _core.pyi describes. Lists of axes start with x.

namespace itk::ocl::python
{
namespace nb = nanobind;

void
BindFiles(nb::module_ & module);

void
BindFilters(nb::module_ & module);

void
BindHistograms(nb::module_ & module);

void
BindImage(nb::module_ & module);

void
BindOperations(nb::module_ & module);

void
BindRegistration(nb::module_ & module);

void
BindTransform(nb::module_ & module);
} // namespace itk::ocl::python

#endif
