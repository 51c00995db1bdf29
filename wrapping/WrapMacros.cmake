# What this module's .wrap files share. These are macros because ITK's keep their state in the caller's variables.

# Adds swig/<name>.i to the interface of the current .wrap file. @variables@ in it are replaced.
macro(ocl_wrap_swig_file name)
  set(ocl_swig_file "${CMAKE_CURRENT_SOURCE_DIR}/swig/${name}.i")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${ocl_swig_file}")
  file(READ "${ocl_swig_file}" ocl_swig_text)
  string(CONFIGURE "${ocl_swig_text}" ocl_swig_text @ONLY)
  string(APPEND ITK_WRAP_PYTHON_SWIG_EXT "${ocl_swig_text}")
endmacro()

# Sets ocl_bases to the classes of this module from which the class derives, as the headers' Superclass names them.
function(ocl_find_bases name)
  set(bases "")
  while(TRUE)
    file(READ "${OclImaging_SOURCE_DIR}/include/itk${name}.h" header)
    if(NOT header MATCHES "using Superclass =[ \n]+(Ocl[A-Za-z0-9]+)<")
      break()
    endif()
    set(name ${CMAKE_MATCH_1})
    list(APPEND bases ${name})
  endwhile()
  set(ocl_bases "${bases}" PARENT_SCOPE)
endfunction()

# Starts a class, as itk_wrap_class() does. ITK's macros would wrap at most two of its base classes with it.
macro(ocl_wrap_class name)
  itk_wrap_class("itk::${name}" POINTER)
  ocl_find_bases(${name})
  list(LENGTH ocl_bases ocl_base_count)
  set(ocl_stock "")
endmacro()

# For a class whose stock class ITK wraps with the same template arguments. ITK finds a base class by its spelling, and
# its parser leaves default arguments out of that only if they were left out where the class was first named.
macro(ocl_name_stock_class_first)
  string(REPLACE itk::Ocl "" ocl_stock "${WRAPPER_CLASS}")
endmacro()

# For a class whose base class has a .wrap file.
macro(ocl_use_wrapped_base)
  set(ocl_base_count 0)
endmacro()

# For a class whose stock class ITK does not wrap, or not for the types that follow.
macro(ocl_wrap_stock_class_too)
  list(LENGTH ocl_bases ocl_base_count)
  math(EXPR ocl_base_count "${ocl_base_count} + 1")
endmacro()

# As itk_wrap_template(), and wraps the base classes first.
macro(ocl_wrap_template suffix arguments)
  if(ocl_stock)
    string(APPEND CASTXML_TYPEDEFS "    static_assert(sizeof(itk::${ocl_stock}< ${arguments} >) > 0);\n")
  endif()
  string(REPEAT ::Superclass ${ocl_base_count} ocl_base)
  while(ocl_base)
    string(REPLACE :: _ ocl_base_name "${WRAPPER_SWIG_NAME}${suffix}${ocl_base}")
    itk_wrap_simple_type_swig_interface("${WRAPPER_CLASS}< ${arguments} >${ocl_base}" ${ocl_base_name})
    itk_wrap_simple_type("${WRAPPER_CLASS}< ${arguments} >${ocl_base}" ${ocl_base_name})
    string(REGEX REPLACE "::Superclass$" "" ocl_base "${ocl_base}")
  endwhile()
  itk_wrap_template("${suffix}" "${arguments}")
endmacro()

# Wraps the class in each dimension <d> for each of the types <t>. The arguments that follow are ITK's short names of
# its template arguments, such as I<t><d>.
macro(ocl_wrap_types types)
  foreach(ocl_type ${types})
    foreach(ocl_dimension IN LISTS ITK_WRAP_IMAGE_DIMS)
      string(REPLACE <t> ${ocl_type} ocl_names "${ARGN}")
      string(REPLACE <d> ${ocl_dimension} ocl_names "${ocl_names}")
      set(ocl_suffix "")
      set(ocl_arguments "")
      foreach(ocl_name IN LISTS ocl_names)
        string(APPEND ocl_suffix "${ITKM_${ocl_name}}")
        list(APPEND ocl_arguments "${ITKT_${ocl_name}}")
      endforeach()
      list(JOIN ocl_arguments ", " ocl_arguments)
      ocl_wrap_template("${ocl_suffix}" "${ocl_arguments}")
    endforeach()
  endforeach()
endmacro()

# Wraps the class for each 2D or 3D scalar image for which ITK wraps the stock class. The order stays ITK's, because it
# decides which type of output a function gives.
macro(ocl_wrap_types_of_stock_class)
  ocl_name_stock_class_first()
  set(ocl_row "'itk${ocl_stock}([A-Za-z0-9]+)', [A-Za-z]+, '(itk::Image< [a-z ]+, ?[23] >[^']*)'")
  file(GLOB ocl_tables "${ITK_DIR}/Wrapping/Generators/Python/itk/Configuration/ITK*Config.py")
  foreach(ocl_table IN LISTS ocl_tables)
    file(STRINGS "${ocl_table}" ocl_rows REGEX "'itk::${ocl_stock}', ${ocl_row}")
    list(FILTER ocl_rows EXCLUDE REGEX "BSplineSmoothing|complex|Mesh|PhasedArray")
    foreach(ocl_line IN LISTS ocl_rows)
      if(ocl_line MATCHES FlatStructuringElement)
        itk_wrap_include("itkFlatStructuringElement.h")
      endif()
      string(REGEX MATCH "${ocl_row}" ocl_line "${ocl_line}")
      ocl_wrap_template("${CMAKE_MATCH_1}" "${CMAKE_MATCH_2}")
    endforeach()
  endforeach()
  if(WRAPPER_WARN_ABOUT_NO_TEMPLATE)
    message(FATAL_ERROR "The ITK in ${ITK_DIR} wraps no ${ocl_stock} of scalars. Turn its module on there, or write "
      "wrapping/itkOcl${ocl_stock}.wrap.")
  endif()
endmacro()

# Ends the class, and adds swig/<name>.i for each name given and each class that was wrapped, as @swig_class@. A filter
# with an image as its output always gets swig/Filter.i.
macro(ocl_end_wrap_class)
  itk_end_wrap_class()
  set(ocl_swig_files ${ARGN})
  string(REPLACE itk:: "" ocl_name "${WRAPPER_CLASS}")
  ocl_find_bases(${ocl_name})
  if(OclImageSource IN_LIST ocl_bases)
    list(APPEND ocl_swig_files Filter)
  endif()
  string(REGEX MATCHALL "using ${WRAPPER_SWIG_NAME}[A-Za-z0-9]* " ocl_typedefs "${SWIG_INTERFACE_TYPEDEFS}")
  foreach(ocl_typedef IN LISTS ocl_typedefs)
    string(REGEX REPLACE "using | " "" swig_class "${ocl_typedef}")
    foreach(ocl_name IN LISTS ocl_swig_files)
      ocl_wrap_swig_file(${ocl_name})
    endforeach()
  endforeach()
endmacro()

# The pixels of label images, which ITK wraps for casts whatever its options say.
unique(WRAP_OCL_CAST_SCALAR "${WRAP_ITK_SCALAR};UC;UI;SI;UL")
