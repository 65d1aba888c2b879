// The same gather on one thread of the CPU. Nothing has to be launched or copied.
#include <cstddef>
#include <cstdint>

void
run(float *__restrict__ out, const float *__restrict__ table, const uint32_t *__restrict__ index,
    size_t n, int rounds)
{
  // Timed: all the rounds.
  for (int round = 0; round < rounds; round++) {
    for (size_t i = 0; i < n; i++)
      out[i] = table[index[i]];
    // Otherwise the compiler could see that every round gives the same, and do one.
    __asm__ volatile("" : : "r"(table), "r"(index), "r"(out) : "memory");
  }
}
