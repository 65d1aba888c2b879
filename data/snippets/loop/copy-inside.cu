// The slow way: every round brings its result back, so the host and the GPU take turns to wait.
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
  // Timed: all the rounds.
  for (int round = 0; round < rounds; round++) {
    gather<<<(n + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(out, table, index, n);
    // This line costs the time: it blocks until the kernel and the copy are both done.
    cudaMemcpyAsync(host_out, out, n * sizeof(float), cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
  }

  return cudaGetLastError();
}
