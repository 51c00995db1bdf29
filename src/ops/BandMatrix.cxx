// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/BandMatrix.h"

#include "KernelSources.h"
#include "blocks/Launching.h"

#include <algorithm>

namespace itk::ocl
{
BandMatrix
Transpose(const BandMatrix & matrix, std::int64_t columnCount)
{
  BandMatrix transposed(columnCount);
  for (std::size_t row = 0; row < matrix.size(); ++row)
  {
    std::int64_t column = matrix[row].firstColumn;
    for (const float weight : matrix[row].weights)
    {
      BandRow & target = transposed[column++];
      if (target.weights.empty())
      {
        target.firstColumn = static_cast<std::int64_t>(row);
      }
      target.weights.resize(row - target.firstColumn);
      target.weights.push_back(weight);
    }
  }
  return transposed;
}

AxisProduct::AxisProduct(Job &              job,
                         const BandMatrix & matrix,
                         unsigned int       axis,
                         const Volume &     input,
                         const Volume &     output)
  : m_Kernel(job,
             ProgramSource({ kernels::BandMatrix }),
             "MultiplyLines",
             PixelDefines(job, input, output, output.type))
  , m_Count(output.ScalarCount())
{
  std::vector<cl_int> rowStarts{ 0 };
  std::vector<cl_int> firstColumns;
  std::vector<float>  weights;
  for (const BandRow & row : matrix)
  {
    weights.insert(weights.end(), row.weights.begin(), row.weights.end());
    rowStarts.push_back(static_cast<cl_int>(weights.size()));
    firstColumns.push_back(static_cast<cl_int>(row.firstColumn));
    m_LongestRow = std::max(m_LongestRow, static_cast<std::int64_t>(row.weights.size()));
  }
  m_Kernel.SetArguments(FirstItem, input, output, cl_long{ m_Count }, cl_long{ output.Stride(axis) });
  m_Kernel.AddArguments(static_cast<cl_int>(input.region.size[axis]),
                        static_cast<cl_int>(output.region.size[axis]),
                        job.SendParameters(rowStarts.data(), ScalarType::Int32, rowStarts.size()),
                        job.SendParameters(firstColumns.data(), ScalarType::Int32, firstColumns.size()),
                        job.SendParameters(weights.data(), ScalarType::Float32, weights.size()));
}

void
AxisProduct::Run()
{
  LaunchItems(m_Kernel, m_Count, m_Kernel.FitGroup(128), 64 + 8 * m_LongestRow);
}
} // namespace itk::ocl
