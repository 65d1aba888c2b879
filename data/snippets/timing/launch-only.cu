// This timer is WRONG. A launch returns without waiting for its kernel, so the clock sees only how
// long it takes to enqueue one, however much work that is.
#include <chrono>
#include <cstdint>
#include <cuda_runtime.h>

constexpr unsigned SIDE = 16; // of a block, in threads: the "Block size" setting

__global__ void
outer_product(uint32_t *out, const uint16_t *a, const uint16_t *b, size_t n)
{
  size_t row = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
  size_t column = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

  if (row < n && column < n)
    out[row * n + column] = (uint32_t)a[row] * b[column];
}

// The arrays are on the device. Call it once to warm up, since the first launch loads the kernel.
cudaError_t
measure(double *seconds, uint32_t *out, const uint16_t *a, const uint16_t *b, size_t n,
        cudaStream_t stream)
{
  dim3 block(SIDE, SIDE), grid((n + SIDE - 1) / SIDE, (n + SIDE - 1) / SIDE);

  // Timed: the launch alone.
  auto start = std::chrono::steady_clock::now();
  outer_product<<<grid, block, 0, stream>>>(out, a, b, n);
  *seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  cudaStreamSynchronize(stream); // too late: the clock has stopped
  return cudaGetLastError();
}
