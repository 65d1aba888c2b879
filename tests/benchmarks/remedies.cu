// Runs the remedies of with_cuda.cu for remedies.py, as remedy_loop.py does those in Python. That
// file describes the loop and what is printed.
#include "with_cuda.cu"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr size_t STEPS = 12, WARM_STEPS = 4, ROUNDS = 3;
constexpr size_t SMALL = 512, MEDIUM = 2 << 20, LARGE = 16 << 20;
constexpr double CHECKED_KERNEL_MS = 4, HOST_MS = 2, CYCLES_PER_MS = 2e6;

struct Case {
  const char *name;
  void (*slow)();
  void (*remedied)();
  size_t timed_bytes;
  double timed_kernel_ms;
};

#define CASE(name, ...)                                                                            \
  Case                                                                                             \
  {                                                                                                \
#name, slow_##name, name, __VA_ARGS__                                                          \
  }
static const Case cases[] = {
    CASE(pageable_h2d, LARGE, 0), CASE(pageable_d2h, LARGE, 0), CASE(small_h2d, SMALL, 0),
    CASE(small_d2h, SMALL, 0),    CASE(waiting_h2d, MEDIUM, 2), CASE(waiting_d2h, MEDIUM, 1),
    CASE(repeated, LARGE, 0),     CASE(round_trip, LARGE, 0),   CASE(allocation, MEDIUM, 0),
    CASE(serial, LARGE, 0.3),     CASE(staging, LARGE, 0),
};

static std::vector<short> host(LARGE / sizeof(short));
static short *device;
static char *device_results;

static struct Loop {
  bool is_timed;
  bool stalls; // before each step
  double kernel_ms;
  size_t step, n_fills, device_result_bytes;
  std::vector<char> results;
  Clock::time_point start, end;
} loop;

static __global__ void
spin(long long cycles)
{
  for (long long start = clock64(); clock64() - start < cycles;)
    continue;
}

static __global__ void
add_index(short *values, size_t count)
{
  size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;

  if (i < count)
    values[i] += i % 999 + 1;
}

static Clock::time_point
finish()
{
  cudaDeviceSynchronize();
  return Clock::now();
}

static bool
next_step()
{
  if (loop.is_timed && loop.step == WARM_STEPS)
    loop.start = finish();
  if (loop.is_timed && loop.step == STEPS)
    loop.end = finish();
  if (loop.stalls && loop.step < STEPS)
    spin<<<1, 1, 0, stream>>>(loop.kernel_ms * CYCLES_PER_MS);
  return loop.step++ < STEPS;
}

static void
fill(short *on_host, size_t size)
{
  size_t count = (loop.is_timed ? SMALL : size) / sizeof(short);
  size_t first = ++loop.n_fills;

  for (size_t i = 0; i < count; i++)
    on_host[i] = (first + i) % 999;
}

static void
process(short *on_gpu, size_t size, cudaStream_t on)
{
  size_t count = size / sizeof(short);

  if (loop.kernel_ms > 0)
    spin<<<1, 1, 0, on>>>(loop.kernel_ms * CYCLES_PER_MS);
  add_index<<<(count + 255) / 256, 256, 0, on>>>(on_gpu, count);
}

static void
host_work()
{
  for (auto start = Clock::now(); loop.is_timed && Clock::now() - start < Milliseconds(HOST_MS);)
    continue;
}

static void
use(const short *result, size_t size)
{
  cudaPointerAttributes where = {};

  if (loop.is_timed) {
    if (loop.step > STEPS)
      loop.end = finish();
    return;
  }
  cudaPointerGetAttributes(&where, result);
  if (where.type == cudaMemoryTypeDevice) {
    cudaMemcpyAsync(device_results + loop.device_result_bytes, result, size,
                    cudaMemcpyDeviceToDevice, stream);
    loop.device_result_bytes += size;
  } else {
    loop.results.insert(loop.results.end(), (const char *)result, (const char *)result + size);
  }
}

// Returns false after an error of CUDA's.
static bool
run(const Case &which, void (*example)(), bool is_timed)
{
  bool is_download = strstr(which.name, "d2h");

  loop = {is_timed, is_timed ? strstr(which.name, "waiting") != nullptr : example != serial,
          is_timed ? which.timed_kernel_ms : CHECKED_KERNEL_MS};
  bytes = is_timed ? which.timed_bytes : std::min(which.timed_bytes, MEDIUM);
  x = is_download ? device : host.data();
  y = is_download ? host.data() : device;
  for (size_t i = 0; i < n; i++)
    parts[i] = &host[(n - i) * SMALL];
  std::fill(host.begin(), host.end(), 0);
  cudaMemset(device, 0, LARGE);
  finish();

  example();
  finish();
  if (loop.device_result_bytes > 0) {
    loop.results.resize(loop.device_result_bytes);
    cudaMemcpy(loop.results.data(), device_results, loop.results.size(), cudaMemcpyDeviceToHost);
  }

  cudaError_t error = cudaGetLastError();
  if (error)
    fprintf(stderr, "%s: %s\n", which.name, cudaGetErrorString(error));
  return !error;
}

static bool
check(const Case &which)
{
  bool has_run = run(which, which.slow, false);
  std::vector<char> expected = std::move(loop.results);

  return has_run && run(which, which.remedied, false) && !expected.empty() &&
         loop.results == expected;
}

static void
measure(const Case &which)
{
  double ms[2][ROUNDS];

  for (size_t i = 0; i < 2 * ROUNDS; i++) {
    if (!run(which, i % 2 ? which.remedied : which.slow, true))
      return;
    ms[i % 2][i / 2] = Milliseconds(loop.end - loop.start).count() / (STEPS - WARM_STEPS);
  }
  for (double *times : ms)
    std::sort(times, times + ROUNDS);
  printf("timed %s %f %f\n", which.name, ms[0][ROUNDS / 2], ms[1][ROUNDS / 2]);
}

int
main()
{
  int n_devices = 0;

  setlinebuf(stdout);
  if (cudaGetDeviceCount(&n_devices) != cudaSuccess || n_devices == 0) {
    puts("skipped there is no GPU");
    return 0;
  }
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(&device, LARGE);
  cudaMalloc(&device_results, STEPS * MEDIUM);
  for (const Case &which : cases)
    if (check(which))
      printf("equal %s\n", which.name);
  puts("ready");
  if (getchar() != EOF)
    for (const Case &which : cases)
      measure(which);
  return 0;
}
