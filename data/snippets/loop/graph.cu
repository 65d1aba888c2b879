// Record the launches once, replay them with one call, and copy once at the end. CopyScope records
// up to 100 rounds, and replays them for a longer loop. The stream must be one that you created.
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

// Once, and not timed. The arrays are on the device. Free the result with cudaGraphExecDestroy.
cudaError_t
record(cudaGraphExec_t *launches, float *out, const float *table, const uint32_t *index, size_t n,
       int rounds, cudaStream_t stream)
{
  cudaGraph_t graph = nullptr;

  cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
  for (int round = 0; round < rounds; round++)
    gather<<<(n + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(out, table, index, n);
  if (cudaStreamEndCapture(stream, &graph) == cudaSuccess) {
    cudaGraphInstantiate(launches, graph, 0);
    cudaGraphDestroy(graph);
  }
  return cudaGetLastError();
}

cudaError_t
run(float *host_out, const float *out, size_t n, cudaGraphExec_t launches, int replays,
    cudaStream_t stream)
{
  // Timed: all the rounds, and the one copy, to memory from malloc.
  for (int replay = 0; replay < replays; replay++)
    cudaGraphLaunch(launches, stream);
  cudaMemcpyAsync(host_out, out, n * sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
