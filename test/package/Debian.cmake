# Checks what CPack's .deb asks for, then unpacks it and runs its program. Nothing is installed.

include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")

make_package(DEB deb)
run(dpkg-deb --field "${package}" Depends)
expect("${output}" "libinsighttoolkit5")
expect("${output}" "libopencl")
expect("${output}" "libtiff")

run(dpkg-deb --extract "${package}" root)
expect_self_contained("${WORK_DIR}/root/usr")
expect_pyramid("${WORK_DIR}/root/usr")
expect_plugin("${WORK_DIR}/root/usr")
file(REMOVE_RECURSE "${WORK_DIR}")
