# A library of its own: it holds ITK's filters for every usual type, which only OclFactories::Register() needs.
oclimaging_write_separate_overrides("${CMAKE_CURRENT_BINARY_DIR}" separate_overrides)
oclimaging_add_library(OclImagingFactories EXPORT_NAME Factories
  ITK_MODULES ${OclImaging_ITK_MODULES} ${OclImaging_FACTORIES_ITK_MODULES}
  SOURCES RegistrationOverrides3D.cxx RegistrationOverrides2D.cxx UsualOverrides.cxx ${separate_overrides}
    NiftiOverride.cxx ParallelGzip.cxx)
target_include_directories(OclImagingFactories PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(OclImagingFactories PUBLIC OclImaging)
list(JOIN OclImaging_OVERRIDE_PIXELS ", " pixels)
list(JOIN OclImaging_OVERRIDE_DIMENSIONS ", " dimensions)
target_compile_definitions(OclImagingFactories PRIVATE "OCL_USUAL_PIXELS=${pixels}" "OCL_USUAL_DIMENSIONS=${dimensions}")
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # The level that distributions build ITK programs with. At it, GCC wrongly warns of ITK's NeighborhoodOperator.
  target_compile_options(OclImagingFactories PRIVATE
    $<$<CONFIG:Release>:$<IF:$<BOOL:${OclImaging_OPTIMISE_FACTORIES}>,-O2,-O0>> -Wno-array-bounds)
endif()
# As one unit, these sources would take too much memory.
set_target_properties(OclImagingFactories PROPERTIES UNITY_BUILD OFF)
oclimaging_precompile_headers(OclImagingFactories ${OclImaging_IMAGE_HEADERS} <itkBSplineTransform.h>
  <itkCompositeTransform.h> <itkDisplacementFieldTransform.h> <itkMultiResolutionPyramidImageFilter.h>)

# A plug-in with its own copy of ITK would have its own modification clock, which breaks pipelines.
get_target_property(library_type OclImagingFactories TYPE)
if(NOT ITK_BUILD_SHARED OR NOT library_type STREQUAL SHARED_LIBRARY)
  return()
endif()

# ITK opens every library in the folder, so the plug-in is alone there.
set(autoload_folder lib/OclImaging/autoload)
file(RELATIVE_PATH path_to_libraries
  "${CMAKE_INSTALL_PREFIX}/${autoload_folder}" "${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_LIBDIR}")
add_library(OclImagingAutoload MODULE Autoload.cxx)
set_target_properties(OclImagingAutoload PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "$<TARGET_FILE_DIR:OclImagingFactories>/../${autoload_folder}"
  BUILD_RPATH "$<TARGET_FILE_DIR:OclImagingFactories>"
  INSTALL_RPATH "${OclImaging_ORIGIN}/${path_to_libraries}")
install(TARGETS OclImagingAutoload LIBRARY DESTINATION "${autoload_folder}")

include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ stdlib.h OclImaging_HAS_GLIBC)
if(OclImaging_HAS_GLIBC AND TARGET ITKCommon)
  target_compile_definitions(OclImagingAutoload PRIVATE
    "OCL_ITK_LIBRARY=\"$<TARGET_SONAME_FILE_NAME:ITKCommon>\""
    "OCL_FACTORIES_LIBRARY=\"$<TARGET_SONAME_FILE_NAME:OclImagingFactories>\"")
  target_link_libraries(OclImagingAutoload PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(OclImagingAutoload OclImagingFactories)
else()
  target_link_libraries(OclImagingAutoload PRIVATE OclImagingFactories)
endif()
