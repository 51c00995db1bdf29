# Installs the headers and the package for find_package(OclImaging).

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/OclImaging")

install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/OclImaging")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/OclImaging")
install(DIRECTORY presets DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/OclImaging")
install(EXPORT OclImagingTargets NAMESPACE OclImaging:: DESTINATION "${package_dir}")

get_property(OclImaging_EXPORTED_LIBRARIES GLOBAL PROPERTY OclImaging_EXPORTED_LIBRARIES)
configure_package_config_file(cmake/OclImagingConfig.cmake.in OclImagingConfig.cmake
  INSTALL_DESTINATION "${package_dir}")
write_basic_package_version_file(OclImagingConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/OclImagingConfig.cmake" "${PROJECT_BINARY_DIR}/OclImagingConfigVersion.cmake"
  DESTINATION "${package_dir}")
