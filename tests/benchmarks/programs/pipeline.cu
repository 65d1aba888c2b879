// Frames go up, through a kernel and back. slow: allocates in the loop. serial: allocates once.
// fixed: allocates once, and four streams overlap the copies with the kernel.
#include "harness.cuh"

__global__ void
filter(float *v, size_t n)
{
  size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (i >= n)
    return;
  float x = v[i];
  for (int k = 0; k < 1500; k++)
    x = x * 0.999f + 0.001f;
  v[i] = x;
}

// Stands for a camera: every frame differs from the last.
static void
capture(float *frame, size_t n, int step)
{
  for (size_t i = 0; i < n; i += n / 64)
    frame[i] = step;
}

int
main(int argc, char **argv)
{
  const std::string mode = read_mode(argc, argv, {"slow", "serial", "fixed"});
  const size_t n = 8 << 20, bytes = n * sizeof(float);
  const int kept = mode == "slow" ? 0 : mode == "serial" ? 1 : 4;
  float *host[4], *result[4], *device[4];
  cudaStream_t streams[4];
  double total = 0;

  finish_work();
  for (int s = 0; s < kept; s++) {
    cudaMallocHost(&host[s], bytes);
    cudaMallocHost(&result[s], bytes);
    cudaMalloc(&device[s], bytes);
    cudaStreamCreate(&streams[s]);
  }

  // The result is of the first steps, which every mode runs.
  const int checked = 3;
  Loop loop(kept ? 150 : 6);
  for (int step = 0; loop.has(step); step++) {
    if (mode == "fixed") {
      int s = step % 4;
      cudaStreamSynchronize(streams[s]);
      total += step >= 4 && step - 4 < checked ? result[s][0] : 0;
      capture(host[s], n, step);
      cudaMemcpyAsync(device[s], host[s], bytes, cudaMemcpyHostToDevice, streams[s]);
      filter<<<n / 256, 256, 0, streams[s]>>>(device[s], n);
      cudaMemcpyAsync(result[s], device[s], bytes, cudaMemcpyDeviceToHost, streams[s]);
      continue;
    }
    if (!kept) {
      cudaMallocHost(&host[0], bytes);
      cudaMallocHost(&result[0], bytes);
      cudaMalloc(&device[0], bytes);
    }
    capture(host[0], n, step);
    cudaMemcpy(device[0], host[0], bytes, cudaMemcpyHostToDevice);
    filter<<<n / 256, 256>>>(device[0], n);
    cudaMemcpy(result[0], device[0], bytes, cudaMemcpyDeviceToHost);
    total += step < checked ? result[0][0] : 0;
    if (!kept) {
      cudaFree(device[0]);
      cudaFreeHost(host[0]);
      cudaFreeHost(result[0]);
    }
  }
  loop.report(total);
}
