# The shared libgd loads some fifty libraries for file formats and fonts, which every start would pay for. The report
# needs none of them.
find_path(gd_INCLUDE_DIR gd.h REQUIRED)
find_library(gd_LIBRARY NAMES libgd.a gd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(elastix-ocl ${sources})
target_include_directories(elastix-ocl SYSTEM PRIVATE "${gd_INCLUDE_DIR}")
target_link_libraries(elastix-ocl PRIVATE OclImagingCli "${gd_LIBRARY}")
install(TARGETS elastix-ocl)
