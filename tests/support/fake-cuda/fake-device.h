/* What a kernel needs in order to compile as C. The fake runtime sets the indices for each thread.
 */
#pragma once

#include <vector_types.h>

extern uint3 threadIdx;
extern uint3 blockIdx;
extern dim3 blockDim;
extern dim3 gridDim;

long long clock64(void);

static inline void
atomicAdd(unsigned long long *sum, unsigned long long value)
{
  *sum += value;
}

static inline float2
make_float2(float x, float y)
{
  return (float2){x, y};
}

static inline float4
make_float4(float x, float y, float z, float w)
{
  return (float4){x, y, z, w};
}
