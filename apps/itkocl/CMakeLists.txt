add_executable(itkocl Autoload.cxx Devices.cxx FilterFile.cxx InputFile.cxx Main.cxx Pieces.cxx Pyramid.cxx Resample.cxx Smooth.cxx)
target_compile_definitions(itkocl PRIVATE ITKOCL_VERSION="${PROJECT_VERSION}")
target_compile_definitions(itkocl PRIVATE
  ITKOCL_INSTALL_FOLDER="${CMAKE_INSTALL_FULL_BINDIR}" ITKOCL_PLUGIN_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")
target_link_libraries(itkocl PRIVATE OclImaging::OclImaging OclImagingAppsCommon OclImagingAppsResampling CLI11::CLI11)
install(TARGETS itkocl)
