// Times a program's loop, as harness.py does.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/resource.h>
#include <vector>

inline std::string
read_mode(int argc, char **argv, const std::vector<std::string> &modes)
{
  if (argc == 2 && std::count(modes.begin(), modes.end(), argv[1]))
    return argv[1];
  fprintf(stderr, "%s needs one of these modes:\n", argv[0]);
  for (const std::string &mode : modes)
    fprintf(stderr, "  %s\n", mode.c_str());
  exit(2);
}

// Also ends the program if any call so far has failed.
inline void
finish_work()
{
  cudaError_t waited = cudaDeviceSynchronize();
  cudaError_t error = waited ? waited : cudaGetLastError();

  if (error) {
    fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(error));
    exit(1);
  }
}

// for (int step = 0; loop.has(step); step++)
class Loop
{
public:
  explicit Loop(int steps)
      : timed(std::max(1L, lround(steps * atof(getenv("LENGTH") ? getenv("LENGTH") : "1"))))
  {
  }

  bool has(int step)
  {
    if (!pause.empty() && step == (pause == "warm" ? warm - 1 : 0)) {
      finish_work();
      puts("READY");
      fflush(stdout);
      if (getchar() == EOF)
        exit(1);
    }
    if (step == warm || step == warm + timed) {
      finish_work();
      (step == warm ? start : end) = std::chrono::steady_clock::now();
    }
    return step < warm + timed;
  }

  void report(double result)
  {
    rusage usage;

    finish_work();
    getrusage(RUSAGE_SELF, &usage);
    printf("DONE {\"step_seconds\": %.9f, \"steps\": %d, \"result\": %.17g, \"peak_bytes\": %ld}\n",
           std::chrono::duration<double>(end - start).count() / timed, warm + timed, result,
           usage.ru_maxrss * 1024);
    fflush(stdout);
    while (!pause.empty() && getchar() != EOF)
      continue;
  }

private:
  const int warm = 2;
  const int timed;
  const std::string pause = getenv("PAUSE") ? getenv("PAUSE") : "";
  std::chrono::steady_clock::time_point start, end;
};
