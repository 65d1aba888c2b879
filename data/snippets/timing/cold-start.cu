// The host's clock around a process's first use of CUDA. The first CUDA call pays for creating the
// context. CopyScope makes that call cudaSetDevice; in most programs it is the first cudaMalloc,
// which then gets the blame.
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

// out, a and b are from malloc. Call it before anything else that uses CUDA.
cudaError_t
measure(double *seconds, uint32_t *out, const uint16_t *a, const uint16_t *b, size_t n)
{
  size_t in_bytes = n * sizeof(uint16_t), out_bytes = n * n * sizeof(uint32_t);
  dim3 block(SIDE, SIDE), grid((n + SIDE - 1) / SIDE, (n + SIDE - 1) / SIDE);
  uint32_t *device_out = nullptr;
  uint16_t *device_a = nullptr, *device_b = nullptr;

  // Timed: the context, and then the whole job, on the default stream.
  auto start = std::chrono::steady_clock::now();
  if (cudaError_t error = cudaSetDevice(0))
    return error;
  if (!cudaMalloc(&device_out, out_bytes) && !cudaMalloc(&device_a, in_bytes) &&
      !cudaMalloc(&device_b, in_bytes)) {
    cudaMemcpyAsync(device_a, a, in_bytes, cudaMemcpyHostToDevice, 0);
    cudaMemcpyAsync(device_b, b, in_bytes, cudaMemcpyHostToDevice, 0);
    cudaStreamSynchronize(0);
    outer_product<<<grid, block, 0, 0>>>(device_out, device_a, device_b, n);
    cudaStreamSynchronize(0);
    cudaMemcpyAsync(out, device_out, out_bytes, cudaMemcpyDeviceToHost, 0);
    cudaStreamSynchronize(0);
  }
  cudaFree(device_out);
  cudaFree(device_a);
  cudaFree(device_b);
  *seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  return cudaGetLastError();
}
