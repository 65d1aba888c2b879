/* The snippets of matrix-add must move or add matrices of n by n floats. */
#pragma once

#include "snippet-support.cuh"

namespace matrix_add
{

/* clang-format off */
namespace cpu {
#include "matrix-add/cpu.cu"
} namespace d2h {
#include "matrix-add/d2h.cu"
} namespace h2d {
#include "matrix-add/h2d.cu"
} namespace kernel_coalesced {
#include "matrix-add/kernel-coalesced.cu"
} namespace kernel_strided {
#include "matrix-add/kernel-strided.cu"
} namespace kernel_tuned {
#include "matrix-add/kernel-tuned.cu"
} namespace round_trip {
#include "matrix-add/round-trip.cu"
}
/* clang-format on */

/* `add` takes c, a and b, which are all in `place`. */
template <typename Add>
static void
check_sum(const char *name, Place place, size_t n, Add add)
{
  std::vector<float> first = sequence(n * n), second = sequence(n * n, 0.5, 3), sum(n * n);
  Buffer<> a(place, first), b(place, second), c(place, n * n);

  for (size_t i = 0; i < n * n; i++)
    sum[i] = first[i] + second[i];
  add(c, a, b);
  report(c.holds(sum), name, n);
}

static void
check(size_t n, cudaStream_t stream)
{
  auto test_kernel = [&](const char *name, auto add) {
    check_sum(name, DEVICE, n,
              [&](float *c, float *a, float *b) { require(add(c, a, b, n, stream)); });
  };

  test_kernel("matrix-add/kernel-strided", kernel_strided::add);
  test_kernel("matrix-add/kernel-coalesced", kernel_coalesced::add);
  test_kernel("matrix-add/kernel-tuned", kernel_tuned::add);
  check_sum("matrix-add/cpu", PAGEABLE, n,
            [&](float *c, float *a, float *b) { cpu::add(c, a, b, n); });

  for (Place host : {PAGEABLE, PINNED}) {
    Buffer<> device_a(DEVICE, n * n), device_b(DEVICE, n * n), device_c(DEVICE, n * n);

    check_copy("matrix-add/h2d", h2d::copy_to_device, DEVICE, host, n, n * n, stream);
    check_copy("matrix-add/d2h", d2h::copy_to_host, host, DEVICE, n, n * n, stream);
    check_sum("matrix-add/round-trip", host, n, [&](float *c, float *a, float *b) {
      require(round_trip::add(c, a, b, n, device_c, device_a, device_b, stream));
    });
  }
}

} // namespace matrix_add
