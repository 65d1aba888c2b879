// Leave the results on the device, and copy once after the loop. The host enqueues the next launch
// while the GPU works. (In a long loop, CopyScope also waits on an event now and then, so that it
// can be stopped. The GPU has work queued meanwhile.)
#include <cstdint>
#include <cuda_runtime.h>

constexpr unsigned BLOCK = 256; // threads: the "Block size" setting

__global__ void
gather(float *out, const float *table, const uint32_t *index, size_t n)
{
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n)
    out[i] = table[index[i]];
}

// host_out is from malloc, and the other arrays are on the device.
cudaError_t
run(float *host_out, float *out, const float *table, const uint32_t *index, size_t n, int rounds,
    cudaStream_t stream)
{
  // Timed: all the rounds, and the one copy.
  for (int round = 0; round < rounds; round++)
    gather<<<(n + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(out, table, index, n);
  cudaMemcpyAsync(host_out, out, n * sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
