// A copy within the device, between arrays from cudaMalloc. It never crosses the link, and it reads
// and writes every byte.
#include <cuda_runtime.h>

cudaError_t
copy(float *out, const float *in, size_t n, cudaStream_t stream)
{
  // Timed: the call and the wait. "Queued" puts CUDA events around a batch of calls instead.
  cudaMemcpyAsync(out, in, n * sizeof(float), cudaMemcpyDeviceToDevice, stream);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
