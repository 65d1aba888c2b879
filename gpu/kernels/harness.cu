/* Kernels that serve the measurement and are not measured. */
#include "cs-kernel.h"

/* Holds its stream until the host sets in[0]. After n clock cycles it gives up and sets out[0]. */
CS_KERNEL
cs_kernel_gate(CsKernelArgs args)
{
  const volatile uint32_t *open = (const volatile uint32_t *)args.in[0];
  volatile uint32_t *timed_out = (volatile uint32_t *)args.out[0];
  long long start = clock64();

  while (!*open) {
    if ((uint64_t)(clock64() - start) > args.n) {
      *timed_out = 1;
      return;
    }
  }
}

/* Adds the digest of n words (see cs-contents.h) to the CS_DIGEST_LANES sums at out[0]. */
CS_KERNEL
cs_kernel_digest(CsKernelArgs args)
{
  const uint32_t *words = (const uint32_t *)args.in[0];
  unsigned long long *sums = (unsigned long long *)args.out[0];
  uint64_t stride = (uint64_t)gridDim.x * blockDim.x;
  unsigned long long sum = 0;

  for (uint64_t i = CS_THREAD_X; i < args.n; i += stride)
    sum += words[i] * (2 * i + 1);
  atomicAdd(&sums[threadIdx.x], sum);
}
