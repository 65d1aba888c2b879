// A program has usually just written what it sends. The GPU must then fetch the data from the CPU's
// cache, which can be slower than from memory.
#include <cuda_runtime.h>

// Once. Free it with cudaFreeHost.
cudaError_t
allocate(float **host, size_t n)
{
  return cudaMallocHost(host, n * sizeof(float));
}

cudaError_t
write_and_copy(float *device, float *host, size_t n, cudaStream_t stream)
{
  // Not timed: the thread that makes the call writes the whole source, before every copy.
  for (size_t i = 0; i < n; i++)
    host[i] = (float)i;

  // Timed: the call and the wait. "Queued" puts CUDA events around the one call instead.
  cudaMemcpyAsync(device, host, n * sizeof(float), cudaMemcpyHostToDevice, stream);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
