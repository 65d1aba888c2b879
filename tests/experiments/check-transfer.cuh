/* The snippets of transfer must move n floats, in memory from their own allocators. */
#pragma once

#include "snippet-support.cuh"

namespace transfer
{

/* clang-format off */
namespace d2d_kernel {
#include "transfer/d2d-kernel.cu"
} namespace d2d_tuned {
#include "transfer/d2d-tuned.cu"
} namespace d2d {
#include "transfer/d2d.cu"
} namespace d2h_pageable {
#include "transfer/d2h-pageable.cu"
} namespace d2h_pinned {
#include "transfer/d2h-pinned.cu"
} namespace h2d_pageable {
#include "transfer/h2d-pageable.cu"
} namespace h2d_pinned_written {
#include "transfer/h2d-pinned-written.cu"
} namespace h2d_pinned {
#include "transfer/h2d-pinned.cu"
}
/* clang-format on */

static void
check(size_t n, cudaStream_t stream)
{
  auto test = [&](const char *name, Copy copy, Place to, Place from, Buffer<>::Allocator allocate) {
    check_copy(name, copy, to, from, n, n, stream, allocate);
  };

  test("transfer/h2d-pinned", h2d_pinned::copy_to_device, DEVICE, PINNED, h2d_pinned::allocate);
  test("transfer/d2h-pinned", d2h_pinned::copy_to_host, PINNED, DEVICE, d2h_pinned::allocate);
  test("transfer/h2d-pageable", h2d_pageable::copy_to_device, DEVICE, PAGEABLE,
       h2d_pageable::allocate);
  test("transfer/d2h-pageable", d2h_pageable::copy_to_host, PAGEABLE, DEVICE,
       d2h_pageable::allocate);
  test("transfer/d2d", d2d::copy, DEVICE, DEVICE, nullptr);
  test("transfer/d2d-kernel", d2d_kernel::copy, DEVICE, DEVICE, nullptr);
  test("transfer/d2d-tuned", d2d_tuned::copy, DEVICE, DEVICE, nullptr);

  Buffer<> device(DEVICE, n), host(PINNED, n, h2d_pinned_written::allocate);
  require(h2d_pinned_written::write_and_copy(device, host, n, stream));
  report(device.holds(sequence(n)), "transfer/h2d-pinned-written", n);
}

} // namespace transfer
