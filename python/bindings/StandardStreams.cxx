// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Debian's static NIfTI and GD libraries are compiled for programs, so they reach only those variables that are in
// the same binary. The linker's --wrap sends their stdout and stderr to these copies.

#include <cstdio>

#ifdef __linux__
extern std::FILE * realOutput asm("__real_stdout");
extern std::FILE * realError asm("__real_stderr");

std::FILE * wrappedOutput asm("__wrap_stdout") = realOutput;
std::FILE * wrappedError asm("__wrap_stderr") = realError;
#endif
