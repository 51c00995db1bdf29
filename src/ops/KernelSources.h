// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_KernelSources_h
#define OclImaging_ops_KernelSources_h

/** The files of kernels/, embedded at build time. */
namespace itk::ocl::kernels
{
extern const char * const Block;
extern const char * const Convolve;
extern const char * const Deform;
extern const char * const Finite;
extern const char * const Gather;
extern const char * const Interpolate;
extern const char * const Mapping;
extern const char * const Pixel;
extern const char * const Position;
extern const char * const Recursive;
extern const char * const Resample;
extern const char * const Separable;
extern const char * const Spline;
extern const char * const TransformFields;
} // namespace itk::ocl::kernels

#endif
