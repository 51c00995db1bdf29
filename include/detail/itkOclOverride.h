// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclOverride_h
#define itkOclOverride_h

#include "itkOclImageSink.h"
#include "itkOclImageSource.h"
#include "detail/itkOclFieldWork.h"
#include "detail/itkOclInputKeepingScope.h"
#include "detail/itkOclObjectFactory.h"
#include "detail/itkOclOverrideWork.h"

namespace itk::ocl
{
namespace detail
{
template <typename TOutputImage, typename TParent>
TParent *
StockOfFilter(OclImageSource<TOutputImage, TParent> *);
template <typename TInputImage, typename TParent>
TParent *
StockOfFilter(OclImageSink<TInputImage, TParent> *);
} // namespace detail

/** What the list of filters says of a filter's cost. */
template <typename TOclFilter>
constexpr WorkKind ListedCost = WorkKind::Unknown;

/** \class Override
 * \brief What a factory makes in place of a stock filter: the Ocl filter where the device pays, else the stock one.
 *
 * \ingroup OclImaging
 */
template <typename TOclFilter>
class Override final : public TOclFilter
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(Override);

  using Self = Override;
  using Pointer = SmartPointer<Self>;
  using Stock = std::remove_pointer_t<decltype(detail::StockOfFilter(std::declval<TOclFilter *>()))>;

  itkFactorylessNewMacro(Self);

  static void
  AddTo(OclObjectFactory & factory)
  {
    factory.Add(typeid(Stock), typeid(TOclFilter), [] { return LightObject::Pointer(Self::New()); });
  }

  /** The choice is made here, so that the stock code also gets the regions that it would have asked for. */
  void
  PropagateRequestedRegion(DataObject * output) override
  {
    this->Choose();
    Stock::PropagateRequestedRegion(output);
  }

protected:
  Override() = default;
  ~Override() override = default;

  // NOLINTBEGIN(bugprone-parent-virtual-call)
  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    m_UsesDevice ? TOclFilter::EnlargeOutputRequestedRegion(output) : Stock::EnlargeOutputRequestedRegion(output);
  }

  void
  GenerateOutputRequestedRegion(DataObject * output) override
  {
    m_UsesDevice ? TOclFilter::GenerateOutputRequestedRegion(output) : Stock::GenerateOutputRequestedRegion(output);
  }

  void
  GenerateInputRequestedRegion() override
  {
    m_UsesDevice ? TOclFilter::GenerateInputRequestedRegion() : Stock::GenerateInputRequestedRegion();
  }
  // NOLINTEND(bugprone-parent-virtual-call)

  /** The program knows nothing of the device, so no fault of a driver may cost it an image. */
  void
  GenerateData() override
  {
    const InputKeepingScope scope;
    TOclFilter::GenerateData();
  }

  bool
  PrefersHost() override
  {
    if constexpr (std::is_base_of_v<StreamingProcessObject, Stock>)
    {
      // No request reaches a sink.
      this->Choose();
    }
    if (!m_UsesDevice)
    {
      NoteStockRun(m_Work);
    }
    return !m_UsesDevice;
  }

private:
  void
  Choose()
  {
    if constexpr (ListedCost<TOclFilter> == WorkKind::Unknown)
    {
      m_Work = WorkOf(static_cast<Stock &>(*this));
    }
    else
    {
      m_Work = WorkOf(static_cast<Stock &>(*this), ListedCost<TOclFilter>);
    }
    if constexpr (!std::is_base_of_v<StreamingProcessObject, Stock>)
    {
      m_Work.costFactor = this->GetCostFactor();
    }
    m_UsesDevice = ShouldUseDevice(m_Work);
  }

  Work m_Work;
  bool m_UsesDevice{ false };
};
} // namespace itk::ocl

#endif
