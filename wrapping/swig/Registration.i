// A registration takes long, and a process such as a Dask worker must answer meanwhile.
%threadallow @swig_class@::_UpdateWithoutGil;

%extend @swig_class@ {
  void _UpdateInputs()
  {
    for (const auto & input : $self->GetInputs())
    {
      if (input && input->GetSource())
      {
        input->GetSource()->UpdateLargestPossibleRegion();
      }
    }
  }
  void _UpdateWithoutGil() { $self->Update(); }
  void _SetInitialTransformChain(const itk::OclTransformChain * chain)
  {
    $self->SetInitialTransformChain(chain ? std::optional(*chain) : std::nullopt);
  }

  %pythoncode %{
    from itk.oclimaging.registration_methods import (
        GetParameterMaps, GetTransformParameterMaps, SetCorrespondingPoints, SetInitialTransformChain,
        SetParameterMaps, Update)
  %}
}
