// Each cause of slow copies in CUDA C++: the slow loop, and then the remedied one. A report shows
// the marked lines, and tests/benchmarks/remedies.cu runs them and checks for errors.
#include <cstdlib>
#include <cstring>
#include <thread>

// x is what gets copied, and y its copy. Small copies have n parts on the host instead.
constexpr size_t n = 32;
static short *x, *y, *parts[n];
static size_t bytes;
static cudaStream_t stream;

// The program's own code.
static bool next_step();
static void fill(short *on_host, size_t bytes);
static void process(short *on_gpu, size_t bytes, cudaStream_t stream);
static void host_work();
static void use(const short *result, size_t bytes);

static void
slow_pageable_h2d()
{
  while (next_step()) {
    fill(x, bytes);
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
    use(y, bytes);
  }
}

static void
pageable_h2d()
{
  // [pageable_h2d once]
  // In place of the allocation of x.
  cudaMallocHost(&x, bytes);
  // [end]
  while (next_step()) {
    fill(x, bytes);
    // [pageable_h2d each]
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
    // [end]
    use(y, bytes);
  }
  // [pageable_h2d after]
  cudaFreeHost(x);
  // [end]
}

static void
slow_pageable_d2h()
{
  while (next_step()) {
    process(x, bytes, stream);
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    use(y, bytes);
  }
}

static void
pageable_d2h()
{
  // [pageable_d2h once]
  // In place of the allocation of y.
  cudaMallocHost(&y, bytes);
  // [end]
  while (next_step()) {
    process(x, bytes, stream);
    // [pageable_d2h each]
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    // [end]
    use(y, bytes);
  }
  // [pageable_d2h after]
  cudaFreeHost(y);
  // [end]
}

static void
slow_small_h2d()
{
  while (next_step()) {
    for (short *part : parts)
      fill(part, bytes);
    for (size_t i = 0; i < n; i++)
      cudaMemcpyAsync((char *)y + i * bytes, parts[i], bytes, cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
    use(y, n * bytes);
  }
}

static void
small_h2d()
{
  // [small_h2d once]
  char *packed = (char *)malloc(n * bytes);
  // [end]
  while (next_step()) {
    for (short *part : parts)
      fill(part, bytes);
    // [small_h2d each]
    for (size_t i = 0; i < n; i++)
      memcpy(packed + i * bytes, parts[i], bytes);
    cudaMemcpyAsync(y, packed, n * bytes, cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
    // [end]
    use(y, n * bytes);
  }
  // [small_h2d after]
  free(packed);
  // [end]
}

static void
slow_small_d2h()
{
  while (next_step()) {
    process(x, n * bytes, stream);
    for (size_t i = 0; i < n; i++)
      cudaMemcpyAsync(parts[i], (char *)x + i * bytes, bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    for (short *part : parts)
      use(part, bytes);
  }
}

static void
small_d2h()
{
  // [small_d2h once]
  char *packed = (char *)malloc(n * bytes);
  // [end]
  while (next_step()) {
    process(x, n * bytes, stream);
    // [small_d2h each]
    cudaMemcpyAsync(packed, x, n * bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    for (size_t i = 0; i < n; i++)
      memcpy(parts[i], packed + i * bytes, bytes);
    // [end]
    for (short *part : parts)
      use(part, bytes);
  }
  // [small_d2h after]
  free(packed);
  // [end]
}

static void
slow_waiting_h2d()
{
  while (next_step()) {
    fill(x, bytes);
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
    host_work();
    use(y, bytes);
  }
}

static void
waiting_h2d()
{
  // [waiting_h2d once]
  void *pinned;
  cudaEvent_t done;
  cudaMallocHost(&pinned, bytes);
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
  // [end]
  while (next_step()) {
    fill(x, bytes);
    // [waiting_h2d each]
    cudaEventSynchronize(done);
    memcpy(pinned, x, bytes);
    cudaMemcpyAsync(y, pinned, bytes, cudaMemcpyHostToDevice, stream);
    cudaEventRecord(done, stream);
    // [end]
    host_work();
    use(y, bytes);
  }
  // [waiting_h2d after]
  cudaEventSynchronize(done);
  cudaEventDestroy(done);
  cudaFreeHost(pinned);
  // [end]
}

static void
slow_waiting_d2h()
{
  while (next_step()) {
    process(x, bytes, stream);
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    host_work();
    use(y, bytes);
  }
}

static void
waiting_d2h()
{
  // [waiting_d2h once]
  void *pinned;
  cudaEvent_t done;
  cudaMallocHost(&pinned, bytes);
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
  // [end]
  while (next_step()) {
    process(x, bytes, stream);
    // [waiting_d2h each]
    cudaMemcpyAsync(pinned, x, bytes, cudaMemcpyDeviceToHost, stream);
    cudaEventRecord(done, stream);
    // [end]
    host_work();
    // [waiting_d2h later]
    cudaEventSynchronize(done);
    memcpy(y, pinned, bytes);
    // [end]
    use(y, bytes);
  }
  // [waiting_d2h after]
  cudaEventDestroy(done);
  cudaFreeHost(pinned);
  // [end]
}

static void
slow_repeated()
{
  fill(x, bytes);
  while (next_step()) {
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyHostToDevice, stream);
    process(y, bytes, stream);
    use(y, bytes);
  }
}

static void
repeated()
{
  fill(x, bytes);
  // [repeated before]
  void *kept;
  cudaMalloc(&kept, bytes);
  cudaMemcpyAsync(kept, x, bytes, cudaMemcpyHostToDevice, stream);
  cudaStreamSynchronize(stream);
  // [end]
  while (next_step()) {
    // [repeated each]
    // If nothing changes y, use kept in its place and copy nothing.
    cudaMemcpyAsync(y, kept, bytes, cudaMemcpyDeviceToDevice, stream);
    // [end]
    process(y, bytes, stream);
    use(y, bytes);
  }
  // [repeated after]
  cudaFree(kept);
  // [end]
}

static void
slow_round_trip()
{
  fill(x, bytes);
  while (next_step()) {
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyHostToDevice, stream);
    process(y, bytes, stream);
    cudaMemcpyAsync(x, y, bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
  }
  use(x, bytes);
}

static void
round_trip()
{
  fill(x, bytes);
  // [round_trip before]
  cudaMemcpyAsync(y, x, bytes, cudaMemcpyHostToDevice, stream);
  // [end]
  while (next_step()) {
    // [round_trip step]
    // No copies: process() is your kernels, and the host's work as one more.
    process(y, bytes, stream);
    // [end]
  }
  // [round_trip after]
  cudaMemcpyAsync(x, y, bytes, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  // [end]
  use(x, bytes);
}

static void
slow_allocation()
{
  while (next_step()) {
    cudaMallocHost(&x, bytes);
    cudaMalloc(&y, bytes);
    fill(x, bytes);
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyHostToDevice, stream);
    use(y, bytes);
    cudaFree(y);
    cudaFreeHost(x);
  }
}

static void
allocation()
{
  // [allocation once]
  // Move your own allocations here, and any cudaHostRegister().
  cudaMallocHost(&x, bytes);
  cudaMalloc(&y, bytes);
  // [end]
  while (next_step()) {
    fill(x, bytes);
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyHostToDevice, stream);
    use(y, bytes);
    // [allocation step]
    // In place of the frees, which also waited for the GPU.
    cudaStreamSynchronize(stream);
    // [end]
  }
  // [allocation after]
  cudaFree(y);
  cudaFreeHost(x);
  // [end]
}

static void
slow_serial()
{
  cudaMallocHost(&x, bytes);
  while (next_step()) {
    fill(x, bytes);
    cudaMemcpyAsync(y, x, bytes, cudaMemcpyHostToDevice, stream);
    process(y, bytes, stream);
    cudaMemcpyAsync(x, y, bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    use(x, bytes);
  }
  cudaFreeHost(x);
}

static void
serial()
{
  // [serial once]
  cudaStream_t streams[3];
  decltype(x) inputs[3], on_gpu[3], outputs[3];
  size_t queued = 0, used = 0;
  for (int i = 0; i < 3; i++) {
    cudaStreamCreateWithFlags(&streams[i], cudaStreamNonBlocking);
    cudaMallocHost(&inputs[i], bytes);
    cudaMalloc(&on_gpu[i], bytes);
    cudaMallocHost(&outputs[i], bytes);
  }
  cudaDeviceSynchronize();
  // [end]
  while (next_step()) {
    // [serial step]
    // Your fill() makes a batch, process() changes it on that stream,
    // and use() reads a result.
    size_t s = queued++ % 3;
    cudaStreamSynchronize(streams[s]);
    if (queued > 3)
      use(outputs[used++ % 3], bytes);
    fill(inputs[s], bytes);
    cudaMemcpyAsync(on_gpu[s], inputs[s], bytes, cudaMemcpyHostToDevice, streams[s]);
    process(on_gpu[s], bytes, streams[s]);
    cudaMemcpyAsync(outputs[s], on_gpu[s], bytes, cudaMemcpyDeviceToHost, streams[s]);
    // [end]
  }
  // [serial after]
  cudaDeviceSynchronize();
  while (used < queued)
    use(outputs[used++ % 3], bytes);
  for (int i = 0; i < 3; i++) {
    cudaStreamDestroy(streams[i]);
    cudaFreeHost(inputs[i]);
    cudaFree(on_gpu[i]);
    cudaFreeHost(outputs[i]);
  }
  // [end]
}

static void
slow_staging()
{
  void *pinned;
  cudaMallocHost(&pinned, bytes);
  while (next_step()) {
    fill(x, bytes);
    memcpy(pinned, x, bytes);
    cudaMemcpyAsync(y, pinned, bytes, cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
    use(y, bytes);
  }
  cudaFreeHost(pinned);
}

static void
staging()
{
  // [staging once]
  // This needs <thread>.
  std::thread threads[4];
  char *pinned;
  cudaMallocHost(&pinned, bytes);
  // [end]
  while (next_step()) {
    fill(x, bytes);
    // [staging each]
    for (size_t i = 0; i < 4; i++) {
      size_t from = bytes * i / 4, to = bytes * (i + 1) / 4;
      threads[i] = std::thread(memcpy, pinned + from, (const char *)x + from, to - from);
    }
    for (std::thread &thread : threads)
      thread.join();
    cudaMemcpyAsync(y, pinned, bytes, cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
    // [end]
    use(y, bytes);
  }
  // [staging after]
  cudaFreeHost(pinned);
  // [end]
}
