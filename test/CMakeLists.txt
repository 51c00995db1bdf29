find_package(GTest REQUIRED)
oclimaging_use_itk_io()
# The tests instantiate many stock filters, and their compile time outweighs their run time.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-O1)
endif()
