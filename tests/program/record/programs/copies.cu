// Each marked line says what it copies: how often, and how many bytes each time.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <vector>

#include <csignal>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static __global__ void
spin(long long cycles)
{
  for (long long start = clock64(); clock64() - start < cycles;)
    continue;
}

static void
read_back(char *device)
{
  char bytes[64];

  for (int i = 0; i < 500; i++)
    cudaMemcpy(bytes, device, sizeof bytes, cudaMemcpyDeviceToHost); // 1000 x 64
}

static void
replay_graph(char *device)
{
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t launchable;
  char *pinned;

  cudaMallocHost(&pinned, 4096);
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(device, pinned, 4096, cudaMemcpyHostToDevice, stream);
  spin<<<1, 1, 0, stream>>>(1000);
  usleep(300000);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&launchable, graph);
  for (int i = 0; i < 7; i++)
    cudaGraphLaunch(launchable, stream); // 7 x 4096
  cudaStreamSynchronize(stream);
}

// So many calls that the recorder times only some. Late in the loop come copies whose sizes only
// CUPTI knows.
static void
hurry(char *device, bool has_rows)
{
  char bytes[256] = {};

  for (int i = 0; i < 100000; i++) {
    cudaMemcpyAsync(device, bytes, 32, cudaMemcpyDefault); // hurry: 200000 x 32
    spin<<<1, 1>>>(1);
    if (has_rows && i >= 60000 && i % 10 == 0)
      cudaMemcpy2D(bytes, 64, device, 128, 16, 4, cudaMemcpyDeviceToHost); // hurry: 4000 x 64
  }
}

// The recorder reads what is sent, so that is gone or changed as soon as CUDA allows. One pointer
// is no host's, although the call says so.
static bool
let_go_at_once(char *device)
{
  const size_t size = 1 << 20;
  cudaStream_t streams[2];
  cudaEvent_t sent;
  char *combined;
  bool is_right = true;

  for (cudaStream_t &stream : streams)
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaEventCreate(&sent);
  cudaHostAlloc(&combined, 4 * size, cudaHostAllocWriteCombined);
  for (char i = 0; i < 30; i++) {
    void *host = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char last = -1;

    memset(host, i / 10, size);
    cudaMemcpyAsync(device, host, size, cudaMemcpyHostToDevice, streams[0]); // 30 x 1048576
    memset(host, 99, size);
    munmap(host, size);
    cudaEventRecord(sent, streams[0]);
    cudaStreamWaitEvent(streams[1], sent);
    cudaMemcpyAsync(&last, device + size - 1, 1, cudaMemcpyDeviceToHost, streams[1]); // 30 x 1
    cudaStreamSynchronize(streams[1]);
    is_right &= last == i / 10;
    cudaMemcpy(device + size, combined, 4 * size, cudaMemcpyHostToDevice); // 30 x 4194304
    if (cudaMemcpy(device + size, device, size, cudaMemcpyHostToDevice) != cudaSuccess)
      cudaGetLastError();
    cudaDeviceSynchronize();
  }
  return is_right;
}

// One copy for each 50 ms, with the GPU never at rest, until it dies after 3 s.
static void
die_at_work(char *device)
{
  cudaEvent_t events[2];

  for (cudaEvent_t &event : events)
    cudaEventCreate(&event);
  for (int i = 0; i < 60; i++) {
    cudaMemcpyAsync(device, device + 256, 256, cudaMemcpyDeviceToDevice);
    spin<<<1, 1>>>(99000000);
    cudaEventRecord(events[i % 2]);
    cudaEventSynchronize(events[(i + 1) % 2]);
  }
  raise(SIGKILL);
}

int
main(int argc, char **argv)
{
  std::vector<char> host(8 << 20, 1);
  char *device;

  cudaMalloc(&device, host.size());
  if (argc > 1 && strcmp(argv[1], "die") == 0)
    die_at_work(device);
  if (argc > 1) {
    std::thread other(hurry, device, false);
    hurry(device, true);
    other.join();
    return cudaDeviceSynchronize();
  }
  for (int i = 0; i < 20; i++)
    cudaMemcpy(device, host.data(), host.size(), cudaMemcpyHostToDevice); // 20 x 8388608
  if (fork() == 0)
    exit(0);
  wait(nullptr);

  std::thread other(read_back, device);
  read_back(device);
  other.join();
  replay_graph(device);
  return let_go_at_once(device) && cudaGetLastError() == cudaSuccess ? 7 : 1;
}
