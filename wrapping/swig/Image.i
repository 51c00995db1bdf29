// The second base class is not wrapped.
%warnfilter(401) @swig_class@;
%ignore @swig_class@::GetDataManager;
%ignore @swig_class@::GetNeighborhoodAccessor;

%extend @swig_class@ {
  %pythoncode %{
    from itk.oclimaging.image_methods import (
        __array__, __array_interface__, __buffer__, __getitem__, __reduce_ex__, astype, size,
        plain_class as __class__)
  %}
}
