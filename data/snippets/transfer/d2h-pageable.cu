// The driver passes memory from malloc or new through a pinned buffer of its own, on the calling
// thread, so even cudaMemcpyAsync returns only when the data has arrived.
#include <cstdlib>
#include <cuda_runtime.h>

// Once. Write to all of it before you time a copy, since the first touch of a page is slow.
cudaError_t
allocate(float **host, size_t n)
{
  *host = (float *)malloc(n * sizeof(float));
  return *host ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t
copy_to_host(float *host, const float *device, size_t n, cudaStream_t stream)
{
  // Timed: the call and the wait. "Queued" puts CUDA events around a batch of calls instead.
  cudaMemcpyAsync(host, device, n * sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
