// The GPU writes pinned memory directly. The data is there only after the wait.
#include <cuda_runtime.h>

// Once. Free it with cudaFreeHost.
cudaError_t
allocate(float **host, size_t n)
{
  return cudaMallocHost(host, n * sizeof(float));
}

cudaError_t
copy_to_host(float *host, const float *device, size_t n, cudaStream_t stream)
{
  // Timed: the call and the wait. "Queued" puts CUDA events around a batch of calls instead.
  cudaMemcpyAsync(host, device, n * sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
