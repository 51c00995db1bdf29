%extend @swig_class@ {
  void _SetInitialTransformChain(const itk::OclTransformChain * chain)
  {
    $self->SetInitialTransformChain(chain ? std::optional(*chain) : std::nullopt);
  }
  // Here, because each class has compiled this for its type of moving image already.
  itkLightObject_Pointer _ResampleThrough(const itk::OclTransformChain * chain) const
  {
    const itk::OclTransformix<@swig_class@::ImageDimension> transformix(*chain);
    return transformix.ResampleImage(*$self->GetMovingImage()).GetPointer();
  }
  bool _HasInitialTransformChain() const
  {
    return $self->GetInitialTransformChain().has_value();
  }
  itk::OclTransformChain _GetInitialTransformChain() const
  {
    return $self->GetInitialTransformChain().value();
  }
  std::vector<double> _GetCorrespondingCoordinates(bool ofFixed) const
  {
    const auto          points = $self->GetCorrespondingPoints();
    std::vector<double> coordinates;
    for (const auto & point : ofFixed ? points.first : points.second)
    {
      coordinates.insert(coordinates.end(), point.begin(), point.end());
    }
    return coordinates;
  }

  %pythoncode %{
    from itk.oclimaging.registration_methods import (
        GetCorrespondingPoints, GetInitialTransformChain, GetParameterMaps, GetTransformParameterMaps,
        SetCorrespondingPoints, SetInitialTransformChain, SetParameterMaps)
  %}
}
