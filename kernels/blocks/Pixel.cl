// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Types and conversions that every program starts with.
//
// INPUT, OUTPUT: the scalar types of the buffers. REAL: the type to compute in.
// INDEX: a signed type that holds any offset into the buffers.

#ifdef cl_khr_fp64
#  pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)

// An array stays in registers only if its loops are unrolled.
#define UNROLL _Pragma("unroll")

// Inlining keeps structures in registers. SPIR is compiled further, and Oclgrind cannot run it once it is inlined.
#ifdef __SPIR__
#  define INLINE
#else
#  define INLINE __attribute__((always_inline))
#endif

typedef INPUT  Input;
typedef OUTPUT Output;
typedef REAL   Real;
typedef JOIN(REAL, 2) Real2;
typedef JOIN(REAL, 4) Real4;
typedef INDEX Index;

// For the files that the host reads too.
typedef long Int64;

Real
ComponentOf(Real4 vector, int axis)
{
  return axis == 0 ? vector.x : axis == 1 ? vector.y : axis == 2 ? vector.z : vector.w;
}

// The index within 0 to last, of a line that is mirrored about its end pixels.
Index
Mirror(Index index, Index last)
{
  index = (Index)abs(index);
  if (index > 2 * last)
  {
    index %= max(2 * last, (Index)1);
  }
  return min(index, 2 * last - index);
}

// C++ leaves a cast from floating point undefined when the value does not fit. These give what stock ITK
// gives on x86-64, where a negative value wraps into an unsigned type.
#define TRUNCATE_32(value) (fabs(value) < 0x1p31f ? (int)(value) : INT_MIN)
#define TRUNCATE_64(value) (fabs(value) < 0x1p63f ? (long)(value) : LONG_MIN)

#if OUTPUT_IS_BOOL
#  define CAST_FLOATING(value) ((value) != 0)
#elif OUTPUT_IS_FLOATING
#  define CAST_FLOATING(value) ((Output)(value))
#elif OUTPUT_VALUE_BITS < 32
#  define CAST_FLOATING(value) ((Output)TRUNCATE_32(value))
#elif OUTPUT_VALUE_BITS < 64
#  define CAST_FLOATING(value) ((Output)TRUNCATE_64(value))
#else
#  define CAST_FLOATING(value) ((value) >= 0x1p63f ? convert_ulong_sat(value) : (ulong)TRUNCATE_64(value))
#endif

// The same for an expression of any type. Only in floating point is a half not 0.
#define CAST(value) ((0 ? (value) : 1) / 2 != 0 || OUTPUT_IS_BOOL ? CAST_FLOATING((value)*1.0f) : (Output)(value))

// static_cast. Integers never pass through floating point.
Output
Cast(Input value)
{
#if INPUT_IS_FLOATING || OUTPUT_IS_BOOL
  return CAST_FLOATING(value);
#else
  return (Output)value;
#endif
}

// Clamps to the output's range, then truncates.
#if OUTPUT_IS_BOOL
#  define SATURATE(value) ((value) > 0)
#elif !OUTPUT_IS_FLOATING
#  define SATURATE(value) JOIN(JOIN(convert_, OUTPUT), _sat)(value)
#elif OUTPUT_VALUE_BITS == 32
#  define SATURATE(value) ((value) > FLT_MAX ? FLT_MAX : (value) < -FLT_MAX ? -FLT_MAX : (Output)(value))
#else
#  define SATURATE(value) ((Output)(value))
#endif
