// The runtime's own copy within the device, which is the one to compare a kernel with. It reads and
// writes every byte, so count 2 * n * sizeof(float) against the data sheet.
#include <cuda_runtime.h>

cudaError_t
copy(float *out, const float *in, size_t n, cudaStream_t stream)
{
  // Timed: with CUDA events, around a batch of these that was queued in advance.
  return cudaMemcpyAsync(out, in, n * sizeof(float), cudaMemcpyDeviceToDevice, stream);
}
