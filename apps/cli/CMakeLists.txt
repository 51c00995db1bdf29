# What the programs share: flags, log, progress and signals.
add_library(OclImagingCli STATIC Command.cxx Flags.cxx Log.cxx Progress.cxx Signals.cxx)
target_compile_definitions(OclImagingCli PRIVATE COMMAND_VERSION="${PROJECT_VERSION}")
target_include_directories(OclImagingCli PUBLIC "${PROJECT_SOURCE_DIR}/apps")
target_link_libraries(OclImagingCli PUBLIC OclImagingIo fmt::fmt Threads::Threads)
