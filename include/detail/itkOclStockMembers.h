// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclStockMembers_h
#define itkOclStockMembers_h

#include <new>

namespace itk::ocl
{
/** The private members of a stock filter. TMembers must declare the same ones, in the same order.
 *
 * A few of ITK's filters keep their results private, and give them out through getters that are not virtual. A subclass
 * could only hide those getters, and a caller with a pointer to the stock class, as every user of the factories is,
 * would then read empty results. Use this only where there is neither a setter nor a virtual getter. */
template <typename TMembers, typename TStock>
TMembers &
MembersOf(TStock & filter)
{
  constexpr auto inherited = sizeof(typename TStock::Superclass);
  static_assert(inherited + sizeof(TMembers) == sizeof(TStock), "This version of ITK gives the filter other members.");
  return *std::launder(reinterpret_cast<TMembers *>(reinterpret_cast<char *>(&filter) + inherited));
}
} // namespace itk::ocl

#endif
