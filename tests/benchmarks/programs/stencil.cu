// Heat spreads over a plate. slow: each iteration uploads the plate and downloads it again.
// fixed: it stays on the GPU.
#include "harness.cuh"

#include <numeric>

__global__ void
diffuse(const float *in, float *out, int n)
{
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int i = y * n + x;
  bool is_edge = x == 0 || y == 0 || x == n - 1 || y == n - 1;

  out[i] = is_edge ? in[i] : 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

int
main(int argc, char **argv)
{
  const bool is_slow = read_mode(argc, argv, {"slow", "fixed"}) == "slow";
  const int n = 2048;
  const size_t bytes = size_t(n) * n * sizeof(float);
  std::vector<float> plate(n * n);
  float *in, *out;

  for (float &heat : plate)
    heat = rand() % 100;
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  if (!is_slow)
    cudaMemcpy(in, plate.data(), bytes, cudaMemcpyHostToDevice);

  Loop loop(60);
  for (int step = 0; loop.has(step); step++) {
    if (is_slow)
      cudaMemcpy(in, plate.data(), bytes, cudaMemcpyHostToDevice);
    diffuse<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(in, out, n);
    if (is_slow)
      cudaMemcpy(plate.data(), out, bytes, cudaMemcpyDeviceToHost);
    else
      std::swap(in, out);
  }
  if (!is_slow)
    cudaMemcpy(plate.data(), in, bytes, cudaMemcpyDeviceToHost);
  loop.report(std::inner_product(plate.begin(), plate.end(), plate.begin(), 0.0));
}
