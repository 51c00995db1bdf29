// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclFactories_h
#define itkOclFactories_h

#include "OclImagingExport.h"

#include "itkMacro.h"

#include <cstdint>
#include <optional>

#ifdef OclImagingFactories_EXPORTS
#  define OclImagingFactories_EXPORT ITK_ABI_EXPORT
#else
#  define OclImagingFactories_EXPORT
#endif

namespace itk
{
/** \class OclFactories
 * \brief Makes New() on a stock filter return the Ocl filter, so that a program gains without being rewritten.
 *
 * Such an override runs on the device only where that pays, and otherwise runs the stock code. As with any of ITK's
 * factories, register and unregister while no other thread makes objects.
 *
 * \sa RegisterOclOverrides() in itkOclOverrides.h, for other types of image.
 * \ingroup OclImaging
 */
class OclFactories
{
public:
  OclFactories() = delete;

  /** Overrides the filters of RegisterOclOverrides() for Images of unsigned char,
   * short, unsigned short, float and double in 2D and 3D. Link OclImaging::Factories for this call. */
  OclImagingFactories_EXPORT static void
  Register();

  /** Removes every override, those of the templates and the plug-in too. Filters that exist stay as they are. */
  OclImaging_EXPORT static void
  Unregister();

  /** ITK_OCL_MIN_PIXELS: overrides use the device from this many pixels on, whether or not it pays.
   * Empty: they go by the measured threshold and costs. */
  OclImaging_EXPORT static void
  SetMinimumPixels(std::optional<std::uint64_t> pixels);
  OclImaging_EXPORT static std::optional<std::uint64_t>
  GetMinimumPixels();
};
} // namespace itk

#endif
