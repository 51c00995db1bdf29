# What the programs that register share: batches of pairs, and the picture of a result.

# The shared libgd loads some fifty libraries for file formats and fonts, which every start would pay for. The report
# needs none of them.
find_path(gd_INCLUDE_DIR gd.h REQUIRED)
find_library(gd_LIBRARY NAMES libgd.a gd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(OclImagingPairs STATIC ${sources})
target_include_directories(OclImagingPairs SYSTEM PRIVATE "${gd_INCLUDE_DIR}")
target_link_libraries(OclImagingPairs PUBLIC OclImagingCli PRIVATE "${gd_LIBRARY}" nlohmann_json::nlohmann_json)
oclimaging_precompile_headers(OclImagingPairs ${OclImaging_IMAGE_HEADERS})
