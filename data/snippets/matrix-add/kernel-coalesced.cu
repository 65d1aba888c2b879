// C = A + B on n by n floats. x picks the column, so neighbouring threads of a warp touch
// neighbouring floats, and their accesses are merged.
#include <cuda_runtime.h>

constexpr unsigned SIDE = 16; // of a block, in threads: the "Block size" setting

__global__ void
add_coalesced(float *c, const float *a, const float *b, size_t n)
{
  size_t row = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
  size_t column = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  size_t i = row * n + column;

  if (row < n && column < n)
    c[i] = a[i] + b[i];
}

cudaError_t
add(float *c, const float *a, const float *b, size_t n, cudaStream_t stream)
{
  dim3 block(SIDE, SIDE), grid((n + SIDE - 1) / SIDE, (n + SIDE - 1) / SIDE);

  // Timed: with CUDA events, around a batch of these that was queued in advance.
  add_coalesced<<<grid, block, 0, stream>>>(c, a, b, n);

  return cudaGetLastError();
}
