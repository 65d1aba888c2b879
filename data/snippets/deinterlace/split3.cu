// Splits n records of three floats into three arrays: one record a thread. Each load is strided,
// but between them the three use every byte that a warp fetches.
#include <cuda_runtime.h>

constexpr unsigned BLOCK = 256; // threads: the "Block size" setting

__global__ void
split3(float *xs, float *ys, float *zs, const float *in, size_t n)
{
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n) {
    float x = in[3 * i];
    float y = in[3 * i + 1];
    float z = in[3 * i + 2];

    xs[i] = x;
    ys[i] = y;
    zs[i] = z;
  }
}

cudaError_t
split(float *xs, float *ys, float *zs, const float *in, size_t n, cudaStream_t stream)
{
  // Timed: with CUDA events, around a batch of these that was queued in advance.
  split3<<<(n + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(xs, ys, zs, in, n);

  return cudaGetLastError();
}
