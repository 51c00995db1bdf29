# Installs this build, and builds the examples and names of the last release against it, without optimisation.

include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")

# A search and replace over the whole tree would otherwise hide the very break that this test is for.
file(GLOB files "${CMAKE_CURRENT_LIST_DIR}/released/examples/*.cxx")
run("${CMAKE_COMMAND}" -E cat ${files} "${CMAKE_CURRENT_LIST_DIR}/released/names.txt")
string(SHA256 digest "${output}")
if(NOT digest STREQUAL b60acd316e8c4f807c6af7a7dc974a8b844047bf455c017feaee964e44e31ec9)
  message(FATAL_ERROR "test/package/released differs from the release. Restore its examples and names.txt.")
endif()

run("${CMAKE_COMMAND}" --install "${BUILD_DIR}" --config "${CONFIG}" --prefix "${WORK_DIR}/prefix")
list(PREPEND PREFIX_PATH "${WORK_DIR}/prefix")
configure_project(released)
run("${CMAKE_COMMAND}" --build released --parallel 1)
file(REMOVE_RECURSE "${WORK_DIR}")
