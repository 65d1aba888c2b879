// The usual first copy kernel: one float a thread, between arrays from cudaMalloc.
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
  // Timed: the call and the wait. "Queued" puts CUDA events around a batch of calls instead.
  copy_scalar<<<(n + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(out, in, n);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
