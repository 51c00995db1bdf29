// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_VtkPoints_h
#define src_elastix_VtkPoints_h

#include "itkOclFileError.h"

#include <array>
#include <functional>
#include <string_view>

namespace itk::ocl::elx
{
using VtkPoint = std::array<double, 3>;

/** The bytes of a legacy VTK file, ASCII or binary, with each of its points moved and everything else as it was. */
std::string
MoveVtkPoints(std::string_view bytes, const std::function<void(VtkPoint &)> & move, const std::filesystem::path & file);
} // namespace itk::ocl::elx

#endif
