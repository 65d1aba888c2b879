// The host's clock around cudaMalloc and cudaFree too. Keep your buffers, and you pay that once.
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

// out, a and b are from malloc. Call it once to warm up.
cudaError_t
measure(double *seconds, uint32_t *out, const uint16_t *a, const uint16_t *b, size_t n,
        cudaStream_t stream)
{
  size_t in_bytes = n * sizeof(uint16_t), out_bytes = n * n * sizeof(uint32_t);
  dim3 block(SIDE, SIDE), grid((n + SIDE - 1) / SIDE, (n + SIDE - 1) / SIDE);
  uint32_t *device_out = nullptr;
  uint16_t *device_a = nullptr, *device_b = nullptr;

  // Timed: allocation, the copies in, the kernel, the copy back and freeing.
  auto start = std::chrono::steady_clock::now();
  if (!cudaMalloc(&device_out, out_bytes) && !cudaMalloc(&device_a, in_bytes) &&
      !cudaMalloc(&device_b, in_bytes)) {
    cudaMemcpyAsync(device_a, a, in_bytes, cudaMemcpyHostToDevice, stream);
    cudaMemcpyAsync(device_b, b, in_bytes, cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
    outer_product<<<grid, block, 0, stream>>>(device_out, device_a, device_b, n);
    cudaStreamSynchronize(stream);
    cudaMemcpyAsync(out, device_out, out_bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
  }
  cudaFree(device_out);
  cudaFree(device_a);
  cudaFree(device_b);
  *seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  return cudaGetLastError();
}
