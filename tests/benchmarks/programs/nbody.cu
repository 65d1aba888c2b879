// Bodies attract each other, and the kernel sets the pace. slow: each step downloads them to
// pageable memory, for a plot. pin: to pinned memory, which gains nothing.
#include "harness.cuh"

const int n = 1 << 16;

__global__ void
attract(const float2 *in, float2 *out)
{
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float2 own = in[i], pull = {0, 0};

  for (int j = 0; j < n; j++) {
    float dx = in[j].x - own.x, dy = in[j].y - own.y;
    float inverse = rsqrtf(dx * dx + dy * dy + 0.01f);
    pull.x += dx * inverse * inverse * inverse;
    pull.y += dy * inverse * inverse * inverse;
  }
  out[i] = {own.x + 1e-8f * pull.x, own.y + 1e-8f * pull.y};
}

int
main(int argc, char **argv)
{
  const bool is_pinned = read_mode(argc, argv, {"slow", "pin"}) == "pin";
  std::vector<float2> bodies(n);
  float2 *in, *out;
  double total = 0;

  for (float2 &body : bodies)
    body = {rand() % 1000 * 0.001f, rand() % 1000 * 0.001f};
  if (is_pinned)
    cudaHostRegister(bodies.data(), n * sizeof(float2), cudaHostRegisterDefault);
  cudaMalloc(&in, n * sizeof(float2));
  cudaMalloc(&out, n * sizeof(float2));
  cudaMemcpy(in, bodies.data(), n * sizeof(float2), cudaMemcpyHostToDevice);

  Loop loop(25);
  for (int step = 0; loop.has(step); step++) {
    attract<<<n / 128, 128>>>(in, out);
    attract<<<n / 128, 128>>>(out, in);
    cudaMemcpy(bodies.data(), in, n * sizeof(float2), cudaMemcpyDeviceToHost);
    total += bodies[step % n].x;
  }
  loop.report(total);
}
