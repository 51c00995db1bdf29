find_package(CLI11 2.1 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(cli)
add_subdirectory(pairs)
add_subdirectory(pieces)
add_subdirectory(elastix-ocl)
add_subdirectory(itkocl)
add_subdirectory(transformix-ocl)

# The Python extension links these too.
set_target_properties(OclImagingCli OclImagingPairs PROPERTIES POSITION_INDEPENDENT_CODE ON)
