%{
#include <chrono>
%}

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

  %pythoncode %{
    from itk.oclimaging.long_update_methods import Update, UpdateLargestPossibleRegion
  %}
}
