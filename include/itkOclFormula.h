// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclFormula_h
#define itkOclFormula_h

#include "detail/itkOclScalarValue.h"
#include "itkOclPass.h"

#include <optional>

namespace itk::ocl
{
/** \class Formula
 * \brief A scalar of an output, in terms of the same scalar of each input.
 *
 * The expression is in OpenCL C. The inputs are a, b, c and so on, and have the types of their pixels, so the
 * arithmetic is that of C++. The result is converted to the output's type, Output, as by static_cast.
 *
 * \code
 * ocl::Formula("a > level ? gain * sqrt((Real)a) : 0").With("level", short{ 100 }).WithReal("gain", 2.5)
 * \endcode
 *
 * A formula is compiled once for each set of types, whatever the values of its constants.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT Formula
{
public:
  /** What the type Real is. */
  enum class Precision : std::uint8_t
  {
    Sufficient, ///< Double if the pixels are too wide for float.
    Highest     ///< Double also if the device has it.
  };

  /** A name with one value, with one for each component of a pixel, or with a table of them. */
  struct Constant
  {
    std::string               name;
    std::optional<ScalarType> type; ///< Empty for Real.
    std::vector<ScalarValue>  values;
    bool                      isTable{ false };
  };

  Formula(std::string expressionText, Precision precisionOfReal = Precision::Sufficient)
    : expression(std::move(expressionText))
    , precision(precisionOfReal)
  {}

  /** Adds a constant of the value's own type, or replaces the one of that name. */
  template <typename TValue>
  Formula &
  With(const std::string & name, TValue value)
  {
    return this->With({ name, ScalarTypeOf<TValue>(), { ScalarValueOf(value) } });
  }

  Formula &
  WithReal(const std::string & name, double value)
  {
    return this->With({ name, std::nullopt, { value } });
  }

  /** The formula reads it as name[index]. */
  Formula &
  WithTable(const std::string & name, const std::vector<double> & values)
  {
    return this->With({ name, std::nullopt, { values.begin(), values.end() }, true });
  }

  Formula &
  With(Constant constant);

  /** Adds statements that run before the expression, such as the declarations of variables. */
  Formula &
  After(const std::string & moreStatements)
  {
    statements += moreStatements + '\n';
    return *this;
  }

  std::string           expression;
  Precision             precision;
  std::string           statements{};
  std::vector<Constant> constants{};
};

/** How many scalars meet each of some conditions, which are expressions in a formula's terms. */
struct Tally
{
  std::vector<std::string>   conditions;
  std::vector<std::uint64_t> counts{};
};

/** The pass that computes a formula. The inputs take the letters that no constant has. An input with fewer components
 * than the output repeats each of them, and a constant with fewer repeats them all in turn. A pass that keeps a tally
 * must be the last. */
OclImaging_EXPORT Pass
Pixelwise(const Layout &              output,
          const Formula &             formula,
          const std::vector<Source> & otherInputs = {},
          Tally *                     tally = nullptr);
} // namespace itk::ocl

#endif
