# What the programs that register share: built-in parameters, batches of pairs, and the picture of a result.

# The shared libgd loads some fifty libraries for file formats and fonts, which every start would pay for. The report
# needs none of them.
find_path(gd_INCLUDE_DIR gd.h REQUIRED)
find_library(gd_LIBRARY NAMES libgd.a gd REQUIRED)

# The presets are compiled in, so that a copy of the program has them wherever it is.
file(GLOB preset_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/presets/*.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
set(presets "")
foreach(file IN LISTS preset_files)
  get_filename_component(name "${file}" NAME_WE)
  file(READ "${file}" text)
  string(APPEND presets "{ \"${name}\", R\"preset(${text})preset\" },\n")
endforeach()
file(CONFIGURE OUTPUT Presets.inc CONTENT "@presets@" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(OclImagingPairs STATIC ${sources})
target_include_directories(OclImagingPairs PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(OclImagingPairs SYSTEM PRIVATE "${gd_INCLUDE_DIR}")
target_link_libraries(OclImagingPairs PUBLIC OclImagingCli PRIVATE "${gd_LIBRARY}" nlohmann_json::nlohmann_json)
oclimaging_precompile_headers(OclImagingPairs ${OclImaging_IMAGE_HEADERS})
