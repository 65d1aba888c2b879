// Queries are scored against one matrix. slow: one helper uploads both of them for each query.
// fixed: the matrix is sent once.
#include "harness.cuh"

const int rows = 2048, columns = 4096;

// A warp takes a row.
__global__ void
multiply(const float *matrix, const float *x, float *y)
{
  float sum = 0;

  for (int i = threadIdx.x; i < columns; i += 32)
    sum += matrix[blockIdx.x * columns + i] * x[i];
  for (int distance = 16; distance > 0; distance /= 2)
    sum += __shfl_down_sync(~0U, sum, distance);
  if (threadIdx.x == 0)
    y[blockIdx.x] = sum;
}

static void
upload(float *device, const std::vector<float> &host)
{
  cudaMemcpy(device, host.data(), host.size() * sizeof(float), cudaMemcpyHostToDevice);
}

int
main(int argc, char **argv)
{
  const bool is_slow = read_mode(argc, argv, {"slow", "fixed"}) == "slow";
  std::vector<float> matrix(rows * columns), query(columns), scores(rows);
  float *d_matrix, *d_query, *d_scores;
  double total = 0;

  for (float &weight : matrix)
    weight = rand() % 100 * 0.01f;
  cudaMalloc(&d_matrix, matrix.size() * sizeof(float));
  cudaMalloc(&d_query, columns * sizeof(float));
  cudaMalloc(&d_scores, rows * sizeof(float));

  Loop loop(70);
  for (int step = 0; loop.has(step); step++) {
    for (float &value : query)
      value = rand() % 100 * 0.01f;
    if (is_slow || step == 0)
      upload(d_matrix, matrix);
    upload(d_query, query);
    multiply<<<rows, 32>>>(d_matrix, d_query, d_scores);
    cudaMemcpy(scores.data(), d_scores, rows * sizeof(float), cudaMemcpyDeviceToHost);
    total += *std::max_element(scores.begin(), scores.end());
  }
  loop.report(total);
}
