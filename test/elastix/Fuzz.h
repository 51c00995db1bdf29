// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_elastix_Fuzz_h
#define test_elastix_Fuzz_h

#include <string>

namespace itk::ocl::elastix_test
{
/** Gives the rest of `input` to the reader that its first byte chooses, and uses what that returns.
 *
 * Returns whether the reader accepted it. Any exception is a fault. */
bool
ReadAnything(const std::string & input);
} // namespace itk::ocl::elastix_test

#endif
