/* The snippets of loop must bring the gathered floats to the host. */
#pragma once

#include "snippet-support.cuh"

namespace loop
{

/* clang-format off */
namespace copy_hoisted {
#include "loop/copy-hoisted.cu"
} namespace copy_inside {
#include "loop/copy-inside.cu"
} namespace cpu {
#include "loop/cpu.cu"
} namespace graph {
#include "loop/graph.cu"
} namespace overlapped {
#include "loop/overlapped.cu"
}
/* clang-format on */

constexpr int ROUNDS = 5;

static void
check(size_t n, cudaStream_t streams[2])
{
  std::vector<float> values = sequence(n, 0.5), expected(n);
  std::vector<uint32_t> places(n);

  for (size_t i = 0; i < n; i++) {
    places[i] = (7919 * i + 3) % n;
    expected[i] = values[places[i]];
  }

  Buffer<> table(DEVICE, values);
  Buffer<uint32_t> index(DEVICE, places);
  auto test = [&](const char *name, auto run) {
    Buffer<> host_out(PAGEABLE, n), out(DEVICE, n);

    run(host_out, out);
    report(host_out.holds(expected), name, n);
  };

  test("loop/copy-inside", [&](float *host_out, float *out) {
    require(copy_inside::run(host_out, out, table, index, n, ROUNDS, streams[0]));
  });
  test("loop/copy-hoisted", [&](float *host_out, float *out) {
    require(copy_hoisted::run(host_out, out, table, index, n, ROUNDS, streams[0]));
  });
  test("loop/graph", [&](float *host_out, float *out) {
    cudaGraphExec_t launches = nullptr;

    require(graph::record(&launches, out, table, index, n, ROUNDS, streams[0]));
    require(graph::run(host_out, out, n, launches, 3, streams[0]));
    require(cudaGraphExecDestroy(launches));
  });
  test("loop/cpu", [&](float *host_out, float *) {
    cpu::run(host_out, values.data(), places.data(), n, ROUNDS);
  });

  Buffer<> host_0(PINNED, n), host_1(PINNED, n), out_0(DEVICE, n), out_1(DEVICE, n);
  float *host_outs[] = {host_0, host_1}, *outs[] = {out_0, out_1};
  require(overlapped::run(host_outs, outs, table, index, n, ROUNDS, streams));
  report(host_0.holds(expected) && host_1.holds(expected), "loop/overlapped", n);
}

} // namespace loop
