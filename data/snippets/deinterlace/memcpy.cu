// The mark to beat: the runtime's copy of n records of three floats within the device. It reads and
// writes the same bytes as the kernels, and rearranges nothing.
#include <cuda_runtime.h>

cudaError_t
copy(float *out, const float *in, size_t n, cudaStream_t stream)
{
  // Timed: with CUDA events, around a batch of these that was queued in advance.
  return cudaMemcpyAsync(out, in, 3 * n * sizeof(float), cudaMemcpyDeviceToDevice, stream);
}
