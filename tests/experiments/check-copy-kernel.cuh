/* The snippets of copy-kernel must move n floats within the device. */
#pragma once

#include "snippet-support.cuh"

namespace copy_kernel
{

/* clang-format off */
namespace runtime {
#include "copy-kernel/memcpy.cu"
} namespace scalar_transposed {
#include "copy-kernel/scalar-transposed.cu"
} namespace scalar {
#include "copy-kernel/scalar.cu"
} namespace tuned {
#include "copy-kernel/tuned.cu"
}
/* clang-format on */

static void
check(size_t n, cudaStream_t stream)
{
  auto test = [&](const char *name, Copy copy) {
    check_copy(name, copy, DEVICE, DEVICE, n, n, stream);
  };

  test("copy-kernel/memcpy", runtime::copy);
  test("copy-kernel/scalar", scalar::copy);
  test("copy-kernel/scalar-transposed", scalar_transposed::copy);
  test("copy-kernel/tuned", tuned::copy);
}

} // namespace copy_kernel
