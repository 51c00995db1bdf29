# Precompiles the headers of other projects that most sources of a target include. Ours stay out, because a compiler
# does not warn of what it has precompiled. OclImaging and OclImagingElastix use none, because other projects build
# them without, and a precompiled header hides a missing #include.

set(OclImaging_STANDARD_HEADERS algorithm array chrono cmath filesystem fstream functional iomanip map mutex numeric
  optional set sstream)
list(TRANSFORM OclImaging_STANDARD_HEADERS REPLACE ".+" "<\\0>")
set(OclImaging_IMAGE_HEADERS <itkImage.h> <itkTransform.h>)
set(OclImaging_TEST_HEADERS <future> <random> <gtest/gtest.h> ${OclImaging_IMAGE_HEADERS} <itkResampleImageFilter.h>
  <itkVectorImage.h>)

if(OclImaging_PRECOMPILE_HEADERS)
  # Nearly all that GCC reads from these headers stays in use, so an early collection of garbage would be in vain.
  add_compile_options(--param=ggc-min-heapsize=524288)
endif()

# oclimaging_precompile_headers(<target> <header>...)            These, and the standard ones.
# oclimaging_precompile_headers(<target> REUSE_FROM <target>)    Those of a target that has the same flags.
function(oclimaging_precompile_headers target)
  if(NOT OclImaging_PRECOMPILE_HEADERS)
    return()
  endif()
  if(ARGV1 STREQUAL REUSE_FROM)
    target_precompile_headers(${target} ${ARGN})
  else()
    target_precompile_headers(${target} PRIVATE ${OclImaging_STANDARD_HEADERS} ${ARGN})
  endif()
  if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "(^|/)ccache$")
    # Without these, ccache would keep none of the target's files.
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
      env CCACHE_SLOPPINESS=pch_defines,time_macros "${CMAKE_CXX_COMPILER_LAUNCHER}")
    target_compile_options(${target} PRIVATE -fpch-preprocess)
  endif()
endfunction()
