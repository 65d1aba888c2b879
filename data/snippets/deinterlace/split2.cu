// Takes the 3 * n floats of n records as pairs, and splits them into two arrays: one pair a thread.
#include <cuda_runtime.h>

constexpr unsigned BLOCK = 256; // threads: the "Block size" setting

__global__ void
split2(float *even, float *odd, const float *in, size_t n)
{
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

  if (2 * i + 1 < 3 * n) {
    float first = in[2 * i];
    float second = in[2 * i + 1];

    even[i] = first;
    odd[i] = second;
  } else if (2 * i < 3 * n) {
    even[i] = in[2 * i]; // a last float with no partner
  }
}

cudaError_t
split(float *even, float *odd, const float *in, size_t n, cudaStream_t stream)
{
  size_t threads = (3 * n + 1) / 2;

  // Timed: with CUDA events, around a batch of these that was queued in advance.
  split2<<<(threads + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(even, odd, in, n);

  return cudaGetLastError();
}
