%extend @swig_class@ {
  void _UpdateInputs()
  {
    for (const auto & input : $self->GetInputs())
    {
      if (input && input->GetSource())
      {
        input->UpdateOutputInformation();
        input->SetRequestedRegionToLargestPossibleRegion();
        input->PropagateRequestedRegion();
        const itk::ocl::DeviceConsumerScope consumer({ input.GetPointer() });
        input->UpdateOutputData();
      }
    }
  }
  // A registration takes long, and a process such as a Dask worker must answer meanwhile.
  PyObject * _UpdateWithoutGil()
  {
    using Clock = std::chrono::steady_clock;
    Clock::time_point nextCheck;
    bool              isInterrupted = false;
    const auto        tag = $self->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
      if (!isInterrupted && Clock::now() > nextCheck)
      {
        const PyGILState_STATE lock = PyGILState_Ensure();
        isInterrupted = PyErr_CheckSignals() != 0;
        PyGILState_Release(lock);
        nextCheck = Clock::now() + std::chrono::milliseconds(100);
      }
      if (isInterrupted)
      {
        $self->AbortGenerateDataOn();
      }
    });

    std::exception_ptr    failure;
    PyThreadState * const thread = PyEval_SaveThread();
    try
    {
      $self->UpdateLargestPossibleRegion();
    }
    catch (...)
    {
      failure = std::current_exception();
    }
    PyEval_RestoreThread(thread);
    $self->RemoveObserver(tag);
    if (failure && !isInterrupted)
    {
      std::rethrow_exception(failure);
    }
    // The signal's handler has set the Python exception.
    return isInterrupted ? nullptr : Py_NewRef(Py_None);
  }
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
        SetCorrespondingPoints, SetInitialTransformChain, SetParameterMaps, Update, UpdateLargestPossibleRegion)
  %}
}
