/* People paste this, so each keeps the data's type, allocates outside the loop, and waits before a
 * pinned buffer is read or filled again. Each copy takes its own shape, because a short last batch
 * would else be broadcast over the buffer. The tests run every one on a GPU. */
#include "cs-remedy-code.h"

#include <glib/gi18n.h>

#define CUDA_PINNED "void *pinned; cudaMallocHost(&pinned, bytes);"
#define CUDA_EVENT "\ncudaEvent_t done; cudaEventCreateWithFlags(&done, cudaEventDisableTiming);"
#define CUDA_PACKED "char *packed = (char *)malloc(n * bytes);"
#define NUMBA_PINNED "pinned = cuda.pinned_array(x.size, x.dtype)"
#define NUMBA_DEVICE "\non_gpu = cuda.device_array(x.size, x.dtype)"
#define NUMBA_EVENT "\nstream, done = cuda.default_stream(), cuda.event(timing=False)"
#define CUPY_PINNED "pinned = cupyx.empty_pinned(x.size, x.dtype)"
#define CUPY_EVENT "\ndone = cupy.cuda.Event(disable_timing=True)"
#define VIEW "view = pinned[:x.size].reshape(x.shape)\n"
#define TORCH_PINNED "pinned = torch.empty(x.shape, dtype=x.dtype, pin_memory=True)"
#define TORCH_EVENT "\ndone = torch.cuda.Event()"

/* clang-format off */
static const CsRemedyCode codes[][CS_COPY_OTHER][CS_N_LIBRARIES] = {
  [CS_CAUSE_PAGEABLE][CS_COPY_H2D] = {
    [CS_LIBRARY_CUDA] = {CUDA_PINNED,
      "memcpy(pinned, x, bytes);\n"
      "cudaMemcpyAsync(y, pinned, bytes, cudaMemcpyHostToDevice, stream);\n"
      "cudaStreamSynchronize(stream);"},
    [CS_LIBRARY_NUMBA] = {NUMBA_PINNED NUMBA_DEVICE,
      VIEW "view[...] = x\n"
      "y = on_gpu[:x.size].reshape(x.shape)\n"
      "y.copy_to_device(view)"},
    [CS_LIBRARY_CUPY] = {CUPY_PINNED,
      VIEW "view[...] = x\n"
      "y = cupy.asarray(view)\n"
      "cupy.cuda.get_current_stream().synchronize()"},
    [CS_LIBRARY_PYTORCH] = {TORCH_PINNED,
      "pinned.resize_(x.shape).copy_(x)\n"
      "y = pinned.to(\"cuda\")"},
  },
  [CS_CAUSE_PAGEABLE][CS_COPY_D2H] = {
    [CS_LIBRARY_CUDA] = {CUDA_PINNED,
      "cudaMemcpyAsync(pinned, x, bytes, cudaMemcpyDeviceToHost, stream);\n"
      "cudaStreamSynchronize(stream);\n"
      "y = (decltype(y))pinned;"},
    [CS_LIBRARY_NUMBA] = {NUMBA_PINNED, VIEW "y = x.copy_to_host(view)"},
    [CS_LIBRARY_CUPY] = {CUPY_PINNED, VIEW "y = x.get(out=view)"},
    [CS_LIBRARY_PYTORCH] = {TORCH_PINNED, "y = pinned.resize_(x.shape).copy_(x.detach())"},
  },
  [CS_CAUSE_SMALL][CS_COPY_H2D] = {
    [CS_LIBRARY_CUDA] = {CUDA_PACKED,
      "for (size_t i = 0; i < n; i++) memcpy(packed + i * bytes, parts[i], bytes);\n"
      "cudaMemcpyAsync(y, packed, n * bytes, cudaMemcpyHostToDevice, stream);\n"
      "cudaStreamSynchronize(stream);"},
    [CS_LIBRARY_NUMBA] = {.each = "y = cuda.to_device(numpy.stack(parts))"},
    [CS_LIBRARY_CUPY] = {.each = "y = cupy.asarray(numpy.stack(parts))"},
    [CS_LIBRARY_JAX] = {.each = "y = jax.device_put(numpy.stack(parts))"},
    [CS_LIBRARY_PYTORCH] = {.each = "y = torch.stack(parts).to(\"cuda\")"},
  },
  [CS_CAUSE_SMALL][CS_COPY_D2H] = {
    [CS_LIBRARY_CUDA] = {CUDA_PACKED,
      "cudaMemcpyAsync(packed, x, n * bytes, cudaMemcpyDeviceToHost, stream);\n"
      "cudaStreamSynchronize(stream);\n"
      "for (size_t i = 0; i < n; i++) memcpy(parts[i], packed + i * bytes, bytes);"},
    [CS_LIBRARY_NUMBA] = {.each = "y = x.copy_to_host()"},
    [CS_LIBRARY_CUPY] = {.each = "y = cupy.stack(parts).get()"},
    [CS_LIBRARY_JAX] = {.each = "y = jax.device_get(jax.numpy.stack(parts))"},
    [CS_LIBRARY_PYTORCH] = {.each = "y = torch.stack(parts).cpu()"},
  },
  [CS_CAUSE_SMALL][CS_COPY_D2D] = {
    [CS_LIBRARY_CUPY] = {.each = "y = cupy.concatenate(parts)"},
    [CS_LIBRARY_JAX] = {.each = "y = jax.numpy.concatenate(parts)"},
    [CS_LIBRARY_PYTORCH] = {.each = "y = torch.cat(parts)"},
  },
  [CS_CAUSE_WAITING][CS_COPY_H2D] = {
    [CS_LIBRARY_CUDA] = {CUDA_PINNED CUDA_EVENT,
      "cudaEventSynchronize(done);\n"
      "memcpy(pinned, x, bytes);\n"
      "cudaMemcpyAsync(y, pinned, bytes, cudaMemcpyHostToDevice, stream);\n"
      "cudaEventRecord(done, stream);"},
    [CS_LIBRARY_NUMBA] = {NUMBA_PINNED NUMBA_DEVICE NUMBA_EVENT,
      "done.synchronize()\n"
      VIEW "view[...] = x\n"
      "y = on_gpu[:x.size].reshape(x.shape)\n"
      "y.copy_to_device(view, stream=stream)\n"
      "done.record(stream)"},
    [CS_LIBRARY_CUPY] = {CUPY_PINNED CUPY_EVENT,
      "done.synchronize()\n"
      VIEW "view[...] = x\n"
      "y = cupy.asarray(view)\n"
      "done.record()"},
    [CS_LIBRARY_JAX] = {.each = "y = jax.device_put(x.copy())"},
    [CS_LIBRARY_PYTORCH] = {TORCH_PINNED TORCH_EVENT,
      "done.synchronize()\n"
      "pinned.resize_(x.shape).copy_(x)\n"
      "y = pinned.to(\"cuda\", non_blocking=True)\n"
      "done.record()"},
  },
  [CS_CAUSE_WAITING][CS_COPY_D2H] = {
    [CS_LIBRARY_CUDA] = {CUDA_PINNED CUDA_EVENT,
      "cudaMemcpyAsync(pinned, x, bytes, cudaMemcpyDeviceToHost, stream);\n"
      "cudaEventRecord(done, stream);",
      "cudaEventSynchronize(done);\n"
      "memcpy(y, pinned, bytes);"},
    [CS_LIBRARY_NUMBA] = {NUMBA_PINNED NUMBA_EVENT,
      VIEW "x.copy_to_host(view, stream=stream)\n"
      "done.record(stream)",
      "done.synchronize()\n"
      "y = view.copy()"},
    [CS_LIBRARY_CUPY] = {CUPY_PINNED CUPY_EVENT,
      VIEW "x.get(out=view, blocking=False)\n"
      "done.record()",
      "done.synchronize()\n"
      "y = view.copy()"},
    [CS_LIBRARY_JAX] = {NULL,
      "sent = x\n"
      "sent.copy_to_host_async()",
      "y = numpy.asarray(sent)"},
    [CS_LIBRARY_PYTORCH] = {TORCH_PINNED TORCH_EVENT,
      "pinned.resize_(x.shape).copy_(x.detach(), non_blocking=True)\n"
      "done.record()",
      "done.synchronize()\n"
      "y = pinned.clone()"},
  },
};
/* clang-format on */

static const char *const labels[] = {
    N_("Once, before the loop, for the largest copy"),
    N_("In place of the copy"),
    N_("As late as possible, but before the next copy"),
};

const CsRemedyCode *
cs_remedy_code_find(CsCause cause, CsDirection direction, CsLibrary library)
{
  const CsRemedyCode *code = cause < G_N_ELEMENTS(codes) ? &codes[cause][direction][library] : NULL;

  return code && code->each ? code : NULL;
}

char *
cs_remedy_code_write(const CsRemedyCode *code, CsLibrary library)
{
  const char *parts[] = {code->once, code->each, code->later};
  GString *text = g_string_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i])
      g_string_append_printf(text, "%s%s %s\n%s", text->len ? "\n" : "",
                             cs_library_comment_mark(library), _(labels[i]), parts[i]);
  return g_string_free(text, FALSE);
}

char *
cs_remedy_code_write_line(const CsRemedyCode *code)
{
  const char *parts[] = {code->once, code->each, code->later};
  GString *text = g_string_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i])
      g_string_append_printf(text, "%s%s: `%s`.", text->len ? " " : "", labels[i], parts[i]);
  g_string_replace(text, ";\n", "; ", 0);
  g_string_replace(text, "\n", "; ", 0);
  return g_string_free(text, FALSE);
}
