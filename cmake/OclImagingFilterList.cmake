# Turns the list in OclImagingFilters.cmake into a header of overrides and into .wrap files. Each line there is
#
#   oclimaging_filter(<name> [OVERRIDE <types>...] [WRAP <types>] [COST <kind>] [FAMILY <name>])
#
# for the class itk::Ocl<name>, in include/itkOcl<name>.h.
#
#   OVERRIDE  The factories make it in place of the stock filter, for the types that override_<types> or usual_<types>
#             names below. A line may name one set of each kind.
#   WRAP      Python gets it for the types of wrap_<types> below, or not at all with None. Without this, it gets it as
#             wrapping/itkOcl<name>.wrap says or, if there is no such file, for the scalar types of the stock filter.
#   COST      The ocl::WorkKind that costs ITK as much for each pixel, by which an override decides whether the device
#             pays. The class's GetCostFactor() multiplies it. Without this, ocl::WorkOf() decides.
#   FAMILY    The usual overrides of a family share one source, and thus compile their common base classes once.

set(OclImaging_FILTERS_FILE "${CMAKE_CURRENT_LIST_DIR}/OclImagingFilters.cmake")

# A condition on TInput and TOutput, and then the template arguments of each override.
macro(oclimaging_define_override_types)
  set(override_AnyPixel true "TInput, TOutput")
  set(override_Scalar "IsScalar<TInput>" "TInput, TOutput")
  set(override_Coefficients "IsScalar<TInput>" "TInput, Image<double, TInput::ImageDimension>")
  set(override_Masked "IsScalar<TInput> && IsScalar<TOutput>"
    "TInput, Image<unsigned char, TInput::ImageDimension>, TOutput" "TInput, TInput, TOutput")
  set(override_Sink "IsScalar<TInput>" "TInput")

  # The same for filters that are slow to compile or fit few images. RegisterOclOverrides() leaves them out, and the
  # library of usual overrides has a source for each, or for its family.
  # There, TInput is an Image of each usual pixel type in 2D and 3D.
  set(usual_Any true "TInput")
  set(usual_AnyToSame true "TInput, TInput")
  set(usual_AnyToMask true "TInput, ImageLike<TInput, unsigned char>")
  set(usual_AnyToReal true "TInput, RealLike<TInput>")
  set(usual_AnyPair true "TInput, TInput, TInput")
  set(usual_RealToSame "IsReal<TInput>" "TInput, TInput")
  set(usual_RealOperator "IsReal<TInput>" "TInput, TInput, typename TInput::PixelType")
  set(usual_RealToGradient "IsReal<TInput>" "TInput, GradientLike<TInput>")
  set(usual_Integer "!IsReal<TInput>" "TInput")
  set(usual_IntegerToSame "!IsReal<TInput>" "TInput, TInput")
  set(usual_IntegerPair "!IsReal<TInput>" "TInput, TInput, TInput")
  set(usual_IntegerToLabels "!IsReal<TInput>" "TInput, ImageLike<TInput, unsigned short>"
    "TInput, ImageLike<TInput, unsigned int>")
  set(usual_Voters "std::is_unsigned_v<typename TInput::PixelType>" "TInput, TInput")
  set(usual_Labels  "HasPixel<TInput, unsigned short>" "TInput, TInput"
    "ImageLike<TInput, unsigned int>, ImageLike<TInput, unsigned int>")
  set(usual_AnyAndLabels true "TInput, ImageLike<TInput, unsigned char>" "TInput, ImageLike<TInput, unsigned short>")
  set(usual_FlatElement true "TInput, TInput, FlatStructuringElement<TInput::ImageDimension>")
  set(usual_IntegerElements "!IsReal<TInput>" "TInput, TInput, FlatStructuringElement<TInput::ImageDimension>"
    "TInput, TInput, BinaryBallStructuringElement<typename TInput::PixelType, TInput::ImageDimension>")
  set(usual_MaskedFloat "HasPixel<TInput, float>" "TInput, TInput" "TInput, ImageLike<TInput, unsigned char>")
  set(usual_LogBiasField "HasPixel<TInput, float>" "ImageLike<TInput, Vector<float, 1>>")
  set(usual_Field "IsReal<TInput>" "FieldLike<TInput>")
  set(usual_FieldAndReal "IsReal<TInput>" "FieldLike<TInput>, typename TInput::PixelType")
  set(usual_FieldToField "IsReal<TInput>" "FieldLike<TInput>, FieldLike<TInput>, typename TInput::PixelType")
  set(usual_FloatsAndField "HasPixel<TInput, float>"
    "TInput, TInput, FieldLike<TInput>" "TInput, TInput, FieldLike<TInput, double>")
endmacro()

# The lines of a .wrap file that name the types. They use the macros of wrapping/WrapMacros.cmake.
macro(oclimaging_define_wrap_types)
  set(wrap_Stock "ocl_wrap_types_of_stock_class()")
  set(wrap_AnyPixel [[ocl_wrap_types("${WRAP_ITK_SCALAR}" I<t><d> I<t><d>)
ocl_wrap_types("${WRAP_ITK_COLOR}" I<t><d> I<t><d>)
ocl_wrap_types("${WRAP_ITK_VECTOR_REAL}" I<t><d><d> I<t><d><d>)]])
  set(wrap_Scalar [[ocl_wrap_types("${WRAP_ITK_SCALAR}" I<t><d> I<t><d>)]])
  set(wrap_Masked [[ocl_wrap_types("${WRAP_ITK_SCALAR}" I<t><d> IUC<d> I<t><d>)]])
  set(wrap_Sink [[ocl_wrap_types("${WRAP_ITK_SCALAR}" I<t><d>)]])
  set(wrap_Pyramid "ocl_use_wrapped_base()\n${wrap_Scalar}")
endmacro()

# The functions below read the list through this.
macro(oclimaging_filter name)
  cmake_parse_arguments(${name} "" "WRAP;COST;FAMILY" "OVERRIDE" ${ARGN})
  set(${name}_override "")
  set(${name}_usual "")
  foreach(types IN LISTS ${name}_OVERRIDE)
    if(override_${types} AND NOT ${name}_override)
      set(${name}_override override_${types})
    elseif(usual_${types} AND NOT ${name}_usual)
      set(${name}_usual usual_${types})
    else()
      list(APPEND ${name}_UNPARSED_ARGUMENTS ${types})
    endif()
  endforeach()
  if(${name}_UNPARSED_ARGUMENTS OR (${name}_WRAP AND NOT wrap_${${name}_WRAP} AND NOT ${name}_WRAP STREQUAL None))
    message(FATAL_ERROR "The line of ${name} names an unknown argument or types. See OclImagingFilterList.cmake.")
  endif()
  list(APPEND filters ${name})
endmacro()

macro(oclimaging_read_filters)
  oclimaging_define_override_types()
  oclimaging_define_wrap_types()
  set(filters "")
  include("${OclImaging_FILTERS_FILE}")
endmacro()

# Adds a filter's part to the variables includes, costs and overrides, which the templates of the C++ files name.
macro(oclimaging_append_override name types)
  string(APPEND includes "#include \"itkOcl${name}.h\"\n")
  if(${name}_COST)
    string(APPEND costs
      "template <typename... T>\nconstexpr WorkKind ListedCost<Ocl${name}<T...>> = WorkKind::${${name}_COST};\n")
  endif()
  set(variants "${${types}}")
  list(POP_FRONT variants condition)
  string(APPEND overrides "  if constexpr (${condition})\n  {\n")
  foreach(arguments IN LISTS variants)
    string(APPEND overrides "    Override<Ocl${name}<${arguments}>>::AddTo(factory);\n")
  endforeach()
  string(APPEND overrides "  }\n")
endmacro()

macro(oclimaging_clear_override_text)
  foreach(part IN ITEMS includes costs overrides)
    set(${part} "")
  endforeach()
endmacro()

function(oclimaging_write_overrides header)
  oclimaging_read_filters()
  oclimaging_clear_override_text()
  foreach(name IN LISTS filters)
    if(${name}_override)
      oclimaging_append_override(${name} ${${name}_override})
    endif()
  endforeach()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/itkOclListedOverrides.h.in" "${header}" @ONLY)
endfunction()

# Writes a source for each family of filters that have usual_<types>, and SeparateOverrides.h, which lists their
# functions. A filter with no family is one by itself.
function(oclimaging_write_separate_overrides folder sources_variable)
  oclimaging_read_filters()
  foreach(part IN ITEMS families sources declarations calls)
    set(${part} "")
  endforeach()
  foreach(name IN LISTS filters)
    if(${name}_usual)
      set(family ${name})
      if(${name}_FAMILY)
        set(family ${${name}_FAMILY})
      endif()
      list(APPEND families ${family})
      list(APPEND members_of_${family} ${name})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES families)

  foreach(family IN LISTS families)
    oclimaging_clear_override_text()
    foreach(name IN LISTS members_of_${family})
      oclimaging_append_override(${name} ${${name}_usual})
    endforeach()
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SeparateOverride.cxx.in" "${folder}/${family}.cxx" @ONLY)
    list(APPEND sources "${folder}/${family}.cxx")
    string(APPEND declarations "void\nOverride${family}(OclObjectFactory & factory);\n")
    string(APPEND calls "  Override${family}(factory);\n")
  endforeach()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SeparateOverrides.h.in" "${folder}/SeparateOverrides.h" @ONLY)
  set(${sources_variable} "${sources}" PARENT_SCOPE)
endfunction()

# ITK reads a module's .wrap files from one folder, so this also copies those that are written by hand.
function(oclimaging_write_wrap_files folder)
  oclimaging_read_filters()
  set(wrapping "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../wrapping")
  file(GLOB stale "${folder}/*.wrap")
  foreach(name IN LISTS filters)
    if(NOT ${name}_WRAP AND NOT EXISTS "${wrapping}/itkOcl${name}.wrap")
      set(${name}_WRAP Stock)
    endif()
    if(wrap_${${name}_WRAP})
      file(WRITE "${folder}/itkOcl${name}.wrap"
        "ocl_wrap_class(Ocl${name})\n${wrap_${${name}_WRAP}}\nocl_end_wrap_class()\n")
      list(REMOVE_ITEM stale "${folder}/itkOcl${name}.wrap")
    endif()
  endforeach()
  file(GLOB by_hand "${wrapping}/*.wrap")
  foreach(file IN LISTS by_hand)
    get_filename_component(name "${file}" NAME)
    configure_file("${file}" "${folder}/${name}" COPYONLY)
    list(REMOVE_ITEM stale "${folder}/${name}")
  endforeach()
  if(stale)
    file(REMOVE ${stale})
  endif()
endfunction()

# cmake -DWRAP_FOLDER=<folder> -P OclImagingFilterList.cmake
if(CMAKE_SCRIPT_MODE_FILE AND WRAP_FOLDER)
  oclimaging_write_wrap_files("${WRAP_FOLDER}")
endif()
