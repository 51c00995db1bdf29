file(GLOB_RECURSE kernels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/*.cl")
set(embed_script "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake")
add_custom_command(OUTPUT KernelSources.cxx BYPRODUCTS KernelSources.h
  COMMAND "${CMAKE_COMMAND}" "-DKERNELS=${kernels}" -P "${embed_script}"
  DEPENDS ${kernels} "${embed_script}"
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS runtime/*.cxx blocks/*.cxx ops/*.cxx mapping/*.cxx pipeline/*.cxx registration/*.cxx)
oclimaging_add_library(OclImaging EXPORT_NAME OclImaging ITK_MODULES ${OclImaging_ITK_MODULES} SOURCES
  ${sources}
  factories/OclObjectFactory.cxx
  factories/OverridePolicy.cxx
  "${CMAKE_CURRENT_BINARY_DIR}/KernelSources.cxx")
target_include_directories(OclImaging PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}")
target_include_directories(OclImaging SYSTEM PUBLIC "$<BUILD_INTERFACE:${OpenCLHeadersCpp_INCLUDE_DIR}>")
target_link_libraries(OclImaging PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads)

# In a unity build, which scripts/build-ants-plugin makes, the sources of a folder are one unit. Their private names
# must therefore differ, except in the sources that each include their own kernel's struct of constants.
set_target_properties(OclImaging PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  get_filename_component(folder "${source}" DIRECTORY)
  file(RELATIVE_PATH folder "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}")
  string(MAKE_C_IDENTIFIER "${folder}" group)
  file(STRINGS "${source}" constants REGEX "^#include .*Constants\\.cl")
  if(NOT constants)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()

set(overrides "${PROJECT_BINARY_DIR}/include/detail/itkOclListedOverrides.h")
oclimaging_write_overrides("${overrides}")
if(OclImaging_AS_ITK_MODULE)
  install(FILES "${overrides}" DESTINATION "${ITK_INSTALL_INCLUDE_DIR}/detail" COMPONENT Development)
else()
  install(FILES "${overrides}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/OclImaging/detail")
endif()

if(OclImaging_BUILD_ELASTIX)
  add_subdirectory(elastix)
endif()
if(OclImaging_BUILD_FACTORIES)
  add_subdirectory(factories)
endif()
