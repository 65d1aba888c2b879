// The GPU reads pinned memory directly. The source does not change between copies, as in most
// benchmarks.
#include <cuda_runtime.h>

// Once. Free it with cudaFreeHost.
cudaError_t
allocate(float **host, size_t n)
{
  return cudaMallocHost(host, n * sizeof(float));
}

cudaError_t
copy_to_device(float *device, const float *host, size_t n, cudaStream_t stream)
{
  // Timed: the call and the wait. "Queued" puts CUDA events around a batch of calls instead.
  cudaMemcpyAsync(device, host, n * sizeof(float), cudaMemcpyHostToDevice, stream);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
