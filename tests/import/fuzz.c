/* A libFuzzer target for the function of properties.h that CHECK names. */
#include "properties.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); /* NOLINT: libFuzzer's name */

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  CHECK((const char *)data, size);
  return 0;
}
