// A copy kernel that moves 16 bytes a thread, which keeps four times the bytes in flight. Both
// arrays are from cudaMalloc.
#include <cuda_runtime.h>

constexpr unsigned BLOCK = 256; // threads: the "Block size" setting

// The arrays must begin on 16 bytes, as CUDA's allocations do.
__global__ void
copy_tuned(float *out, const float *in, size_t n)
{
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n / 4) {
    ((float4 *)out)[i] = ((const float4 *)in)[i];
    return;
  }
  // The thread after the last whole vector takes the floats that are left.
  for (size_t rest = 4 * i; rest < n; rest++)
    out[rest] = in[rest];
}

cudaError_t
copy(float *out, const float *in, size_t n, cudaStream_t stream)
{
  size_t threads = (n + 3) / 4;

  // Timed: the call and the wait. "Queued" puts CUDA events around a batch of calls instead.
  copy_tuned<<<(threads + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(out, in, n);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
