# These headers of include/detail were released in include/ itself, so programs may include them by the plain name.
set(OclImaging_FORWARDED_HEADERS
  CoefficientCache ConvolveOps DataManager DeviceScope Dispatcher FinalInterpolation GatherOps Geometry
  ImageDataManager ImageLayout ImageMapping InterpolatorDescription ObjectFactory OpenCL Override OverridePolicy
  OverrideWork PyramidOps RecursiveOps Registrar ResampleOps Residency ShrinkLattice SplineOps TransformDescription
  TransformFieldOps TransformTree)

function(oclimaging_add_forwarding_headers)
  foreach(name IN LISTS OclImaging_FORWARDED_HEADERS)
    set(header "${PROJECT_BINARY_DIR}/include/itkOcl${name}.h")
    file(CONFIGURE OUTPUT "${header}" CONTENT "#include \"detail/itkOcl${name}.h\"\n")
    list(APPEND headers "${header}")
  endforeach()
  if(OclImaging_AS_ITK_MODULE)
    install(FILES ${headers} DESTINATION "${ITK_INSTALL_INCLUDE_DIR}" COMPONENT Development)
  else()
    install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/OclImaging")
  endif()
endfunction()
