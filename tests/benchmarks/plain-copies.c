/* An ordinary program that times its copies, with none of CopyScope's code: what `per-call` figures
 * must agree with. It prints "SERIES.BYTES SECONDS" for each size in its arguments. */
#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MAX_COPIES 1001
#define MIN_COPIES 21
#define BYTES_IN_ALL ((size_t)256 << 20)

static void
check(cudaError_t status)
{
  if (status != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(status));
    exit(EXIT_FAILURE);
  }
}

static double
now_seconds(void)
{
  struct timespec now;

  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int
compare_doubles(const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void
fill(float *values, size_t bytes, int step)
{
  for (int i = 0; i < (int)(bytes / sizeof(float)); i++)
    values[i] = (float)(i + step);
}

static void
time_copies(const char *series, void *to, void *from, size_t bytes, bool writes_source,
            cudaStream_t stream)
{
  static double seconds[MAX_COPIES];
  size_t count = MIN_COPIES + BYTES_IN_ALL / bytes;

  count = count < MAX_COPIES ? count : MAX_COPIES;
  for (size_t i = 0; i < count; i++) {
    if (writes_source)
      fill(from, bytes, (int)i);

    double start = now_seconds();
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
    check(cudaStreamSynchronize(stream));
    seconds[i] = now_seconds() - start;
  }
  qsort(seconds, count, sizeof *seconds, compare_doubles);
  printf("%s.%zu %g\n", series, bytes, seconds[count / 2]);
}

int
main(int argc, char **argv)
{
  cudaStream_t stream = NULL;

  check(cudaStreamCreate(&stream));
  for (int i = 1; i < argc; i++) {
    size_t bytes = strtoull(argv[i], NULL, 10);
    void *source = NULL;
    void *result = NULL;
    void *device = NULL;
    void *other = NULL;

    check(bytes > 0 ? cudaMallocHost(&source, bytes) : cudaErrorInvalidValue);
    check(cudaMallocHost(&result, bytes));
    check(cudaMalloc(&device, bytes));
    check(cudaMalloc(&other, bytes));
    fill(source, bytes, 0);

    time_copies("h2d-pinned", device, source, bytes, false, stream);
    time_copies("h2d-pinned-written", device, source, bytes, true, stream);
    time_copies("d2h-pinned", result, device, bytes, false, stream);
    time_copies("d2d", other, device, bytes, false, stream);

    check(cudaFree(other));
    check(cudaFree(device));
    check(cudaFreeHost(result));
    check(cudaFreeHost(source));
  }
  return EXIT_SUCCESS;
}
