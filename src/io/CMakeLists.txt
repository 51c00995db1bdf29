# Files to images and back. It is not installed: the programs link it statically.
oclimaging_use_itk_io()
find_package(Threads REQUIRED)
find_package(fmt 8 REQUIRED)
find_path(csv_INCLUDE_DIR csv.h REQUIRED)
find_library(csv_LIBRARY csv REQUIRED)
find_path(isal_INCLUDE_DIR isa-l/igzip_lib.h REQUIRED)
find_library(isal_LIBRARY isal REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
include(formats/Nifti2.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cxx)
add_library(OclImagingIo STATIC ${sources})
# The Python extension links it too.
set_target_properties(OclImagingIo PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(OclImagingIo PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_include_directories(OclImagingIo SYSTEM PUBLIC ${ITK_INCLUDE_DIRS} PRIVATE "${csv_INCLUDE_DIR}" "${isal_INCLUDE_DIR}")
target_link_libraries(OclImagingIo
  PUBLIC OclImaging::Elastix ${ITK_LIBRARIES}
  PRIVATE "${csv_LIBRARY}" "${isal_LIBRARY}" EXPAT::EXPAT fmt::fmt nlohmann_json::nlohmann_json
    OclImagingNifti2 Threads::Threads TIFF::TIFF)
oclimaging_precompile_headers(OclImagingIo ${OclImaging_IMAGE_HEADERS})
oclimaging_optimise_less(AnyTransformix.cxx)
