find_package(CLI11 2.1 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(cli)
add_subdirectory(elastix-ocl)
add_subdirectory(itkocl)
add_subdirectory(transformix-ocl)
