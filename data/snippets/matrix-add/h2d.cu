// One matrix of n by n floats goes to the device. A copy has a fixed cost, so a small matrix gets a
// low rate. The host's matrix is from malloc or from cudaMallocHost, as the "Memory" setting says.
#include <cuda_runtime.h>

cudaError_t
copy_to_device(float *device, const float *host, size_t n, cudaStream_t stream)
{
  // Timed: the call and the wait.
  cudaMemcpyAsync(device, host, n * n * sizeof(float), cudaMemcpyHostToDevice, stream);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
