// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// An ITK built with GCC installs detection headers that refuse every other compiler. Clang has the same features, so
// it reads those headers as GCC, once, before any other.
#pragma clang system_header

#if __has_include(<compilers/ITK_COMPILER_INFO_GNU_CXX.h>)
#  pragma push_macro("__clang__")
#  pragma push_macro("__GNUC__")
#  undef __clang__
#  undef __GNUC__
#  define __GNUC__ 12
#  include <itk_compiler_detection.h>
#  include <vcl_compiler_detection.h>
#  pragma pop_macro("__GNUC__")
#  pragma pop_macro("__clang__")
#endif
