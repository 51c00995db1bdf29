find_package(CLI11 2.1 REQUIRED)

add_subdirectory(common)
add_subdirectory(resampling)
add_subdirectory(command)
add_subdirectory(elastix-ocl)
add_subdirectory(itkocl)
add_subdirectory(transformix-ocl)
