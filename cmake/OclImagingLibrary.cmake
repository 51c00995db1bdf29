include(GenerateExportHeader)

# oclimaging_add_library(<target> EXPORT_NAME <name> ITK_MODULES <module>... SOURCES <file>...)
#
# Adds and installs a public library, OclImaging::<name>. Its headers are in include/, and mark what they export with
# <target>_EXPORT from <target>Export.h.
function(oclimaging_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 library "" EXPORT_NAME "ITK_MODULES;SOURCES")
  # Sets needed_LIBRARIES and needed_INCLUDE_DIRS.
  itk_module_config(needed ${library_ITK_MODULES})
  oclimaging_prefer_module_targets(needed)

  if(OclImaging_AS_ITK_MODULE)
    oclimaging_add_module_library(${target})
  else()
    oclimaging_add_package_library(${target})
  endif()

  add_library(OclImaging::${library_EXPORT_NAME} ALIAS ${target})
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PUBLIC cxx_std_17)
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include>")
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${needed_INCLUDE_DIRS}>")
endfunction()

# The helpers below read the variables of oclimaging_add_library.

function(oclimaging_add_module_library target)
  if(target STREQUAL "${itk-module}")
    itk_module_add_library(${target} ${library_SOURCES})
  else()
    # ITK gives links and an export header only to the library that has the module's name.
    add_library(${target} ${ITK_LIBRARY_BUILD_TYPE} ${library_SOURCES})
    target_link_libraries(${target} PUBLIC ${needed_LIBRARIES})
    itk_module_target(${target})
    oclimaging_add_export_header(${target} "${ITK_INSTALL_INCLUDE_DIR}" COMPONENT Development)
  endif()
endfunction()

function(oclimaging_add_package_library target)
  if(NOT DEFINED BUILD_SHARED_LIBS)
    set(BUILD_SHARED_LIBS ${ITK_BUILD_SHARED})
  endif()
  add_library(${target} ${library_SOURCES})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${library_EXPORT_NAME}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

  # The installed package takes these modules' folders and libraries from the ITK that it finds.
  target_link_libraries(${target} PUBLIC "$<BUILD_INTERFACE:${needed_LIBRARIES}>")
  set_target_properties(${target} PROPERTIES ItkModules "${library_ITK_MODULES}" EXPORT_PROPERTIES ItkModules)
  set_property(GLOBAL APPEND PROPERTY OclImaging_EXPORTED_LIBRARIES OclImaging::${library_EXPORT_NAME})

  target_include_directories(${target} PUBLIC "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/OclImaging>")
  oclimaging_add_export_header(${target} "${CMAKE_INSTALL_INCLUDEDIR}/OclImaging")
  install(TARGETS ${target} EXPORT OclImagingTargets)
endfunction()

function(oclimaging_add_export_header target destination)
  set(header "${PROJECT_BINARY_DIR}/include/${target}Export.h")
  generate_export_header(${target} EXPORT_MACRO_NAME ${target}_EXPORT EXPORT_FILE_NAME "${header}")
  install(FILES "${header}" DESTINATION "${destination}" ${ARGN})
endfunction()
