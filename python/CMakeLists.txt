# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

# The extension of the package oclimaging. pyproject.toml installs the component Python, beside python/oclimaging.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cxx)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(nanobind-static PRIVATE -w)
endif()
target_include_directories(_core PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(_core PRIVATE PACKAGE_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE OclImagingPairs)
oclimaging_precompile_headers(_core ${OclImaging_IMAGE_HEADERS})
oclimaging_optimise_less(${sources})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Debian's libgd.a is compiled for programs, and links into a library only if its symbols stay inside.
  # StandardStreams.cxx explains the rest.
  target_link_options(_core PRIVATE "LINKER:--exclude-libs,ALL,--wrap=stdout,--wrap=stderr")
endif()

set_target_properties(_core PROPERTIES INSTALL_RPATH "${OclImaging_ORIGIN}/${CMAKE_INSTALL_LIBDIR}")
if(SKBUILD)
  # A wheel holds no links, so each further name would be a copy.
  set_property(TARGET OclImaging OclImagingElastix PROPERTY VERSION)
  install(TARGETS _core DESTINATION . COMPONENT Python)
  install(TARGETS OclImaging OclImagingElastix itkocl elastix-ocl transformix-ocl
    RUNTIME DESTINATION bin COMPONENT Python
    LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}" COMPONENT Python NAMELINK_SKIP)
endif()
