// Splits n records of three floats into three arrays. A thread takes four records: three 16-byte
// loads and three 16-byte stores.
#include <cuda_runtime.h>

constexpr unsigned BLOCK = 256; // threads: the "Block size" setting

// The arrays must begin on 16 bytes, as CUDA's allocations do.
__global__ void
split3_tuned(float *xs, float *ys, float *zs, const float *in, size_t n)
{
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n / 4) {
    const float4 *records = (const float4 *)in + 3 * i;
    float4 a = records[0];
    float4 b = records[1];
    float4 c = records[2];

    ((float4 *)xs)[i] = make_float4(a.x, a.w, b.z, c.y);
    ((float4 *)ys)[i] = make_float4(a.y, b.x, b.w, c.z);
    ((float4 *)zs)[i] = make_float4(a.z, b.y, c.x, c.w);
    return;
  }
  for (size_t rest = 4 * i; rest < n; rest++) {
    float x = in[3 * rest];
    float y = in[3 * rest + 1];
    float z = in[3 * rest + 2];

    xs[rest] = x;
    ys[rest] = y;
    zs[rest] = z;
  }
}

cudaError_t
split(float *xs, float *ys, float *zs, const float *in, size_t n, cudaStream_t stream)
{
  size_t threads = (n + 3) / 4;

  // Timed: with CUDA events, around a batch of these that was queued in advance.
  split3_tuned<<<(threads + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(xs, ys, zs, in, n);

  return cudaGetLastError();
}
