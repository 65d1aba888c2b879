// When you need every round's result, use two streams in turn, each with buffers of its own. One
// round's copy then runs beside the next round's kernel.
// Once: create two streams, and allocate n floats for each, as `out` with cudaMalloc and as
// `host_out` with cudaMallocHost. A copy to pageable memory would block.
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

cudaError_t
run(float *host_out[2], float *out[2], const float *table, const uint32_t *index, size_t n,
    int rounds, cudaStream_t streams[2])
{
  // Timed: all the rounds, and the last two waits.
  for (int round = 0; round < rounds; round++) {
    int lane = round % 2;

    cudaStreamSynchronize(streams[lane]);
    // From round 2 on, host_out[lane] now holds the result of two rounds ago: use it here.
    gather<<<(n + BLOCK - 1) / BLOCK, BLOCK, 0, streams[lane]>>>(out[lane], table, index, n);
    cudaMemcpyAsync(host_out[lane], out[lane], n * sizeof(float), cudaMemcpyDeviceToHost,
                    streams[lane]);
  }
  cudaStreamSynchronize(streams[1]);
  cudaStreamSynchronize(streams[0]);

  return cudaGetLastError();
}
