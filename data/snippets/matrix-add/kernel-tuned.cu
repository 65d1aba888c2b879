// C = A + B on n by n floats. A sum needs no rows or columns, so take the matrices as flat arrays,
// 16 bytes a thread.
#include <cuda_runtime.h>

constexpr unsigned BLOCK = 16 * 16; // threads: the square of the "Block size" setting, in one row

// The arrays must begin on 16 bytes, as CUDA's allocations do.
__global__ void
add_tuned(float *c, const float *a, const float *b, size_t n)
{
  size_t count = n * n;
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

  if (i < count / 4) {
    float4 x = ((const float4 *)a)[i];
    float4 y = ((const float4 *)b)[i];

    ((float4 *)c)[i] = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
    return;
  }
  for (size_t rest = 4 * i; rest < count; rest++)
    c[rest] = a[rest] + b[rest];
}

cudaError_t
add(float *c, const float *a, const float *b, size_t n, cudaStream_t stream)
{
  size_t threads = (n * n + 3) / 4;

  // Timed: with CUDA events, around a batch of these that was queued in advance.
  add_tuned<<<(threads + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(c, a, b, n);

  return cudaGetLastError();
}
