// Takes the 3 * n floats of n records as pairs, and splits them into two arrays. A thread takes two
// pairs: one 16-byte load and two 8-byte stores, all coalesced.
#include <cuda_runtime.h>

constexpr unsigned BLOCK = 256; // threads: the "Block size" setting

__device__ void
split_pair(float *even, float *odd, const float *in, size_t n, size_t i)
{
  if (2 * i + 1 < 3 * n) {
    float first = in[2 * i];
    float second = in[2 * i + 1];

    even[i] = first;
    odd[i] = second;
  } else if (2 * i < 3 * n) {
    even[i] = in[2 * i]; // a last float with no partner
  }
}

// The arrays must begin on 16 bytes, as CUDA's allocations do.
__global__ void
split2_tuned(float *even, float *odd, const float *in, size_t n)
{
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

  if (i < 3 * n / 4) {
    float4 pairs = ((const float4 *)in)[i];

    ((float2 *)even)[i] = make_float2(pairs.x, pairs.z);
    ((float2 *)odd)[i] = make_float2(pairs.y, pairs.w);
    return;
  }
  split_pair(even, odd, in, n, 2 * i);
  split_pair(even, odd, in, n, 2 * i + 1);
}

cudaError_t
split(float *even, float *odd, const float *in, size_t n, cudaStream_t stream)
{
  size_t threads = (3 * n + 3) / 4;

  // Timed: with CUDA events, around a batch of these that was queued in advance.
  split2_tuned<<<(threads + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(even, odd, in, n);

  return cudaGetLastError();
}
