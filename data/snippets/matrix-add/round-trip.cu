// The whole job of C = A + B on n by n floats: two copies in, the kernel, and one copy back.
// Once: allocate the device's matrices with cudaMalloc, and the host's with malloc or
// cudaMallocHost, as the "Memory" setting says.
#include <cuda_runtime.h>

constexpr unsigned SIDE = 16; // of a block, in threads: the "Block size" setting

__global__ void
add_coalesced(float *c, const float *a, const float *b, size_t n)
{
  size_t row = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
  size_t column = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  size_t i = row * n + column;

  if (row < n && column < n)
    c[i] = a[i] + b[i];
}

cudaError_t
add(float *c, const float *a, const float *b, size_t n, float *device_c, float *device_a,
    float *device_b, cudaStream_t stream)
{
  size_t bytes = n * n * sizeof(float);
  dim3 block(SIDE, SIDE), grid((n + SIDE - 1) / SIDE, (n + SIDE - 1) / SIDE);

  // Timed: all of this. The first two waits only serve to tell the three phases apart.
  cudaMemcpyAsync(device_a, a, bytes, cudaMemcpyHostToDevice, stream);
  cudaMemcpyAsync(device_b, b, bytes, cudaMemcpyHostToDevice, stream);
  cudaStreamSynchronize(stream);
  add_coalesced<<<grid, block, 0, stream>>>(device_c, device_a, device_b, n);
  cudaStreamSynchronize(stream);
  cudaMemcpyAsync(c, device_c, bytes, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);

  return cudaGetLastError();
}
