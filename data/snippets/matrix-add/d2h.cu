// One matrix of n by n floats comes back to the host. A copy has a fixed cost, so a small matrix
// gets a low rate. The host's matrix is from malloc or from cudaMallocHost, as the "Memory" setting
// says.
#include <cuda_runtime.h>

cudaError_t
copy_to_host(float *host, const float *device, size_t n, cudaStream_t stream)
{
  // Timed: the call and the wait.
  cudaMemcpyAsync(host, device, n * n * sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
