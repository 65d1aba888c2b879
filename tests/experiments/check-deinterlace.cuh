/* The snippets of deinterlace must deal the floats of n records out to their arrays. */
#pragma once

#include "snippet-support.cuh"

namespace deinterlace
{

/* clang-format off */
namespace runtime {
#include "deinterlace/memcpy.cu"
} namespace split2_tuned {
#include "deinterlace/split2-tuned.cu"
} namespace split2 {
#include "deinterlace/split2.cu"
} namespace split3_tuned {
#include "deinterlace/split3-tuned.cu"
} namespace split3 {
#include "deinterlace/split3.cu"
}
/* clang-format on */

static void
check(size_t n, cudaStream_t stream)
{
  Buffer<> in(DEVICE, sequence(3 * n));
  auto test_2 = [&](const char *name, auto split) {
    size_t n_odd = 3 * n / 2, n_even = 3 * n - n_odd;
    Buffer<> even(DEVICE, n_even), odd(DEVICE, n_odd);

    require(split(even, odd, in, n, stream));
    report(even.holds(sequence(n_even, 0, 2)) && odd.holds(sequence(n_odd, 1, 2)), name, n);
  };
  auto test_3 = [&](const char *name, auto split) {
    Buffer<> xs(DEVICE, n), ys(DEVICE, n), zs(DEVICE, n);

    require(split(xs, ys, zs, in, n, stream));
    report(xs.holds(sequence(n, 0, 3)) && ys.holds(sequence(n, 1, 3)) &&
               zs.holds(sequence(n, 2, 3)),
           name, n);
  };

  check_copy("deinterlace/memcpy", runtime::copy, DEVICE, DEVICE, n, 3 * n, stream);
  test_2("deinterlace/split2", split2::split);
  test_2("deinterlace/split2-tuned", split2_tuned::split);
  test_3("deinterlace/split3", split3::split);
  test_3("deinterlace/split3-tuned", split3_tuned::split);
}

} // namespace deinterlace
