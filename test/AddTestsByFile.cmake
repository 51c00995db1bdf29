# Adds the tests of a GoogleTest program to ctest, with one process for each source file. A new process must load PoCL's
# compiler and its library of functions, and preprocess each kernel, which takes longer than most tests do.
function(add_tests_by_file target prefix)
  get_target_property(sources ${target} SOURCES)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  foreach(source IN LISTS sources)
    file(READ "${source}" text)
    string(REGEX MATCHALL "TEST(_F)? *\\([A-Za-z0-9_ \n]+,[A-Za-z0-9_ \n]+\\)" tests "${text}")
    if(text MATCHES "SKIP|TEST_P *\\(|TYPED_TEST")
      # ctest can report only a whole process as skipped.
      gtest_add_tests(TARGET ${target} SOURCES "${source}" TEST_PREFIX "${prefix}" TEST_LIST names)
      set_tests_properties(${names} PROPERTIES
        ENVIRONMENT "${OclImaging_TEST_ENVIRONMENT}" SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
    elseif(tests)
      list(TRANSFORM tests REPLACE "^.*\\([ \n]*([^ \n]+)[ \n]*,[ \n]*([^ \n]+)[ \n]*\\)$" "\\1.\\2")
      list(JOIN tests : filter)
      list(LENGTH tests count)
      get_filename_component(name "${source}" NAME_WE)
      add_test(NAME ${prefix}${name} COMMAND ${target} --gtest_filter=${filter})
      # Costly tests start first, and the short ones then keep all cores busy to the end.
      set_tests_properties(${prefix}${name} PROPERTIES ENVIRONMENT "${OclImaging_TEST_ENVIRONMENT}" COST ${count})
    endif()
  endforeach()
endfunction()
