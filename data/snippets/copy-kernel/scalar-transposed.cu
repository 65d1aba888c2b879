// One float a thread, in a 2D grid whose blocks are numbered down the columns (x * gridDim.y + y)
// and not along the rows (y * gridDim.x + x). The GPU tends to start blocks along the rows, so
// those that run together lie a whole column of blocks apart in memory. Within a block, the
// accesses are still coalesced.
#include <algorithm>
#include <cmath>
#include <cuda_runtime.h>

constexpr unsigned BLOCK = 256; // threads: the "Block size" setting

__global__ void
copy_transposed(float *out, const float *in, size_t n)
{
  size_t i = ((size_t)blockIdx.x * gridDim.y + blockIdx.y) * blockDim.x + threadIdx.x;

  if (i < n)
    out[i] = in[i];
}

cudaError_t
copy(float *out, const float *in, size_t n, cudaStream_t stream)
{
  size_t blocks = (n + BLOCK - 1) / BLOCK;
  size_t rows = std::min<size_t>(std::sqrt((double)blocks), 65535);
  dim3 grid((blocks + rows - 1) / rows, rows); // as near a square as it can be

  // Timed: with CUDA events, around a batch of these that was queued in advance.
  copy_transposed<<<grid, BLOCK, 0, stream>>>(out, in, n);

  return cudaGetLastError();
}
