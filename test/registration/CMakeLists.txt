file(GLOB sources CONFIGURE_DEPENDS *.cxx)
file(GLOB program_tests CONFIGURE_DEPENDS Batch*.cxx ElastixProgram*.cxx RealElastix*.cxx RegisterProgram*.cxx)
list(REMOVE_ITEM sources ${program_tests})
add_executable(OclImagingRegistrationTests "${PROJECT_SOURCE_DIR}/test/faults/FaultLayer.cxx" ${sources})
target_link_libraries(OclImagingRegistrationTests PRIVATE OclImagingElastix OclImagingTestSupport ${CMAKE_DL_LIBS})
if(TARGET elastix-ocl)
  target_sources(OclImagingRegistrationTests PRIVATE ${program_tests})
  find_package(nlohmann_json 3 REQUIRED)
  copy_for_tests(presets "${PROJECT_SOURCE_DIR}/presets/*")
  target_link_libraries(OclImagingRegistrationTests PRIVATE OclImagingProgramTest OclImagingIo nlohmann_json::nlohmann_json)
  add_dependencies(OclImagingRegistrationTests elastix-ocl)
endif()
target_compile_options(OclImagingRegistrationTests PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")
oclimaging_precompile_headers(OclImagingRegistrationTests ${OclImaging_TEST_HEADERS})
target_include_directories(OclImagingRegistrationTests PRIVATE "${PROJECT_SOURCE_DIR}/src")

add_executable(OclImagingKeyReference keys/KeyReference.cxx)
target_link_libraries(OclImagingKeyReference PRIVATE OclImagingElastix)
target_include_directories(OclImagingKeyReference PRIVATE "${PROJECT_SOURCE_DIR}/src")
add_test(NAME registration.KeyReference
  COMMAND OclImagingKeyReference "${PROJECT_SOURCE_DIR}/docs/reference/elastix-keys.md")

add_tests_by_file(OclImagingRegistrationTests registration.)

# Oclgrind 21 lacks an intrinsic that its optimizer leaves behind.
if(OCLGRIND_PROGRAM)
  foreach(suite IN ITEMS BeyondTheBudget Components Dense Engine Faults Motion)
    # These two are the slowest, so only scripts/check-oclgrind asks for them.
    set(when "")
    if(suite MATCHES "BeyondTheBudget|Dense")
      set(when CONFIGURATIONS Slow)
    endif()
    add_test(NAME registration.Oclgrind${suite} ${when} COMMAND "${OCLGRIND_PROGRAM}" --check-api --data-races
      --local-mem-size 16384 --max-wgsize 16 --build-options -cl-opt-disable
      $<TARGET_FILE:OclImagingRegistrationTests> --gtest_filter=${suite}.KernelsStayInBounds)
    set_tests_properties(registration.Oclgrind${suite} PROPERTIES
      ENVIRONMENT "ITK_OCL_CACHE_DIR=;ITK_OCL_DEVICE=Oclgrind" FAIL_REGULAR_EXPRESSION "${OclImaging_OCLGRIND_FINDINGS}")
  endforeach()
endif()
