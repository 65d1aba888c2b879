// Particles move under Thrust, and the host follows the first 200. slow: it indexes the
// device_vector. fixed: one thrust::copy fetches them.
#include "harness.cuh"

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

struct Move {
  __host__ __device__ float operator()(float x) const
  {
    return x + 0.01f * cosf(x);
  }
};

int
main(int argc, char **argv)
{
  const bool is_slow = read_mode(argc, argv, {"slow", "fixed"}) == "slow";
  thrust::device_vector<float> positions(32 << 20);
  std::vector<float> followed(200);
  double total = 0;

  thrust::sequence(positions.begin(), positions.end());

  Loop loop(100);
  for (int step = 0; loop.has(step); step++) {
    thrust::transform(positions.begin(), positions.end(), positions.begin(), Move());
    if (is_slow)
      for (size_t i = 0; i < followed.size(); i++)
        followed[i] = positions[i];
    else
      thrust::copy_n(positions.begin(), followed.size(), followed.begin());
    for (float x : followed)
      total += x;
  }
  loop.report(total);
}
