# Each test is a script, <name>.cmake, that takes the module the way one kind of user does.
function(add_package_test name)
  add_test(NAME package.${name}
    COMMAND "${CMAKE_COMMAND}"
      "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}"
      "-DBUILD_DIR=${PROJECT_BINARY_DIR}"
      "-DWORK_DIR=${CMAKE_CURRENT_BINARY_DIR}/${name}"
      "-DCONFIG=$<CONFIG>"
      "-DBINDIR=${CMAKE_INSTALL_BINDIR}"
      "-DHAS_PROGRAMS=$<TARGET_EXISTS:itkocl>"
      "-DHAS_FACTORIES=$<TARGET_EXISTS:OclImagingFactories>"
      "-DHAS_PLUGIN=$<TARGET_EXISTS:OclImagingAutoload>"
      "-DGENERATOR=${CMAKE_GENERATOR}"
      "-DCOMPILER=${CMAKE_CXX_COMPILER}"
      "-DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
      "-DFLAGS=${CMAKE_CXX_FLAGS}"
      "-DLINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}"
      "-DPREFIX_PATH=${CMAKE_PREFIX_PATH}"
      ${ARGN}
      -P "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake")
  set_tests_properties(package.${name} PROPERTIES ENVIRONMENT "${OclImaging_TEST_ENVIRONMENT}")
endfunction()

if(OclImaging_AS_ITK_MODULE)
  set(autoload_folder "")
  if(TARGET OclImagingAutoload)
    set(autoload_folder $<TARGET_FILE_DIR:OclImagingAutoload>)
  endif()
  add_package_test(ItkComponent "-DITK_DIR=${ITK_BINARY_DIR}" "-DAUTOLOAD_FOLDER=${autoload_folder}")
elseif(OclImaging_STANDS_ALONE)
  add_package_test(Archive)
  if(TARGET OclImagingFactories)
    add_package_test(Released)
  endif()

  # A .deb can name its dependencies only if they are packages too.
  find_program(DPKG_SHLIBDEPS_PROGRAM dpkg-shlibdeps)
  if(DPKG_SHLIBDEPS_PROGRAM AND ITK_BUILD_SHARED AND ITK_DIR MATCHES "^/usr/lib/")
    add_package_test(Debian)
  endif()

  find_package(Git)
  if(Git_FOUND)
    add_package_test(FetchContent "-DGIT=${GIT_EXECUTABLE}" "-DITK_DIR=${ITK_DIR}")
  endif()
endif()
