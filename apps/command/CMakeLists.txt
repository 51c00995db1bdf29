# What the two programs with elastix's style of command line share.
add_library(OclImagingAppsCommand STATIC Command.cxx Flags.cxx Log.cxx)
target_compile_definitions(OclImagingAppsCommand PRIVATE COMMAND_VERSION="${PROJECT_VERSION}")
target_link_libraries(OclImagingAppsCommand PUBLIC OclImaging::Elastix OclImagingAppsCommon)
