# Unpacks CPack's archive somewhere new, runs its program, and builds a project that calls find_package(OclImaging).

include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")

make_package(TGZ tar.gz)
file(ARCHIVE_EXTRACT INPUT "${package}" DESTINATION "${WORK_DIR}/unpacked")
file(GLOB unpacked "${WORK_DIR}/unpacked/*")
set(prefix "${WORK_DIR}/moved prefix")
file(RENAME "${unpacked}" "${prefix}")

expect_self_contained("${prefix}")
expect_pyramid("${prefix}")
expect_plugin("${prefix}")

list(PREPEND PREFIX_PATH "${prefix}")
configure_project(consumer -DFROM=package -DHAS_FACTORIES=${HAS_FACTORIES} "-DAUTOLOAD_FOLDER=${autoload_folder}")
run_consumer()
configure_project(consumer -DFIND_ITK_FIRST=ON)
run_consumer()
file(REMOVE_RECURSE "${WORK_DIR}")
