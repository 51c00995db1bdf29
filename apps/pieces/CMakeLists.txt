# What the programs that filter files share: running piece by piece when the host's memory is short.
add_library(OclImagingPieces STATIC FilterFile.cxx InputFile.cxx Pieces.cxx)
target_link_libraries(OclImagingPieces PUBLIC OclImagingCli)
