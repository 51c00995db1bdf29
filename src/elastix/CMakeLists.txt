# A library of its own, so that a program that only filters does not link ITK's file formats.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cxx)
oclimaging_add_library(OclImagingElastix EXPORT_NAME Elastix ITK_MODULES ${OclImaging_ELASTIX_ITK_MODULES} SOURCES
  ${sources})
target_link_libraries(OclImagingElastix PUBLIC OclImaging)
target_include_directories(OclImagingElastix PRIVATE "${PROJECT_SOURCE_DIR}/src")

# Used as headers only, so the installed package does not depend on them.
find_path(tomlplusplus_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(utf8cpp_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(fmt_INCLUDE_DIR fmt/format.h REQUIRED)
target_include_directories(OclImagingElastix SYSTEM PRIVATE
  "${tomlplusplus_INCLUDE_DIR}" "${utf8cpp_INCLUDE_DIR}" "${fmt_INCLUDE_DIR}")
target_compile_definitions(OclImagingElastix PRIVATE FMT_HEADER_ONLY)

# ITK's tree keeps this header in a subfolder, and its installation does not.
itk_module_config(numbers ITKDoubleConversion)
find_path(double_conversion_INCLUDE_DIR double-conversion.h
  HINTS ${numbers_INCLUDE_DIRS} PATH_SUFFIXES double-conversion REQUIRED)
target_include_directories(OclImagingElastix SYSTEM PRIVATE "${double_conversion_INCLUDE_DIR}")

# The work on pixels is done elsewhere; more optimisation here costs compile time and buys nothing.
target_compile_options(OclImagingElastix PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>")
