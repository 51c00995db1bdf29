add_executable(itkocl Devices.cxx Main.cxx Pyramid.cxx Resample.cxx Smooth.cxx)
target_compile_definitions(itkocl PRIVATE ITKOCL_VERSION="${PROJECT_VERSION}")
target_link_libraries(itkocl PRIVATE OclImaging::OclImaging OclImagingAppsCommon OclImagingAppsResampling CLI11::CLI11)
install(TARGETS itkocl)
