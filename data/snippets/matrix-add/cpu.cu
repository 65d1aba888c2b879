// C = A + B on n by n floats, on one thread of the CPU. Nothing has to be copied or launched.
#include <cstddef>

void
add(float *__restrict__ c, const float *__restrict__ a, const float *__restrict__ b, size_t n)
{
  // Timed:
  for (size_t i = 0; i < n * n; i++)
    c[i] = a[i] + b[i];
}
