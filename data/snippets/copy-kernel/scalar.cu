// The usual first attempt: one float a thread. It reads and writes every byte, so count 2 * n *
// sizeof(float) against the data sheet.
#include <cuda_runtime.h>

constexpr unsigned BLOCK = 256; // threads: the "Block size" setting

__global__ void
copy_scalar(float *out, const float *in, size_t n)
{
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n)
    out[i] = in[i];
}

cudaError_t
copy(float *out, const float *in, size_t n, cudaStream_t stream)
{
  // Timed: with CUDA events, around a batch of these that was queued in advance.
  copy_scalar<<<(n + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(out, in, n);

  return cudaGetLastError();
}
