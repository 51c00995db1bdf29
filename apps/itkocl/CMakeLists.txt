file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(itkocl ${sources})
target_compile_definitions(itkocl PRIVATE ITKOCL_VERSION="${PROJECT_VERSION}")
# Only this file, so that ccache keeps the others for a build with another prefix.
set_property(SOURCE Autoload.cxx PROPERTY COMPILE_DEFINITIONS
  ITKOCL_INSTALL_FOLDER="${CMAKE_INSTALL_FULL_BINDIR}" ITKOCL_PLUGIN_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")
target_link_libraries(itkocl PRIVATE OclImagingPairs OclImagingPieces CLI11::CLI11 nlohmann_json::nlohmann_json)
oclimaging_precompile_headers(itkocl ${OclImaging_IMAGE_HEADERS} <CLI/App.hpp>)
oclimaging_optimise_less(Fuse.cxx Info.cxx Mask.cxx Overlap.cxx Stats.cxx)
oclimaging_optimise_less(N4Correction.cxx PyramidLevels.cxx Resampling.cxx Warping.cxx)
oclimaging_optimise_less(Autoload.cxx Devices.cxx Main.cxx Motion.cxx Pyramid.cxx Register.cxx RegisterSettings.cxx
  Resample.cxx Smooth.cxx Template.cxx TransformCommands.cxx TransformOptions.cxx)
install(TARGETS itkocl)
