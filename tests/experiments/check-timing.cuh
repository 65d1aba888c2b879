/* The snippets of timing must give the outer product, and a time for it. */
#pragma once

#include "snippet-support.cuh"

namespace timing
{

/* clang-format off */
namespace cold_start {
#include "timing/cold-start.cu"
} namespace events {
#include "timing/events.cu"
} namespace launch_only {
#include "timing/launch-only.cu"
} namespace synchronized {
#include "timing/synchronized.cu"
} namespace with_allocation {
#include "timing/with-allocation.cu"
} namespace with_copies {
#include "timing/with-copies.cu"
}
/* clang-format on */

/* The arrays are in `place`. `rest` is what the snippet takes after n. */
template <typename Measure, typename... Rest>
static void
check_timer(const char *name, Measure measure, Place place, size_t n, const Rest &...rest)
{
  /* Some of the products need all 32 bits. */
  std::vector<uint16_t> first = sequence<uint16_t>(n, 65000, -7),
                        second = sequence<uint16_t>(n, 60000, -101);
  std::vector<uint32_t> product(n * n);
  Buffer<uint16_t> a(place, first), b(place, second);
  Buffer<uint32_t> out(place, n * n);
  double seconds = 0;

  for (size_t i = 0; i < n * n; i++)
    product[i] = (uint32_t)first[i / n] * second[i % n];
  require(measure(&seconds, out, a, b, n, rest...));
  report(out.holds(product) && seconds > 0 && seconds < 60, name, n);
}

/* It calls nothing in CUDA but through the snippet. */
static void
check_cold_start(size_t n)
{
  check_timer("timing/cold-start", cold_start::measure, PAGEABLE, n);
}

static void
check(size_t n, cudaStream_t stream)
{
  Buffer<uint16_t> a(DEVICE, n), b(DEVICE, n);
  Buffer<uint32_t> out(DEVICE, n * n);

  check_timer("timing/launch-only", launch_only::measure, DEVICE, n, stream);
  check_timer("timing/events", events::measure, DEVICE, n, stream);
  check_timer("timing/synchronized", synchronized::measure, DEVICE, n, stream);
  check_timer("timing/with-copies", with_copies::measure, PAGEABLE, n, out, a, b, stream);
  check_timer("timing/with-allocation", with_allocation::measure, PAGEABLE, n, stream);
}

} // namespace timing
