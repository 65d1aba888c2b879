#include "cs-libraries.h"

static gboolean
has_any(const char *text, const char *const *parts)
{
  for (; text && *parts; parts++)
    if (strstr(text, *parts))
      return TRUE;
  return FALSE;
}

/* clang-format off */
static const char *const packages[] = {
  "accelerate", "albumentations", "allennlp", "apex", "bitsandbytes", "botorch", "catalyst",
  "colossalai", "composer", "cudf", "cuml", "cupy", "cv2", "deepspeed", "detectron2", "dgl",
  "diffusers", "einops", "espnet", "espnet2", "fairscale", "fairseq", "faiss", "fastai",
  "fbgemm_gpu", "flair", "flash_attn", "flashinfer", "flax", "gpytorch", "huggingface_hub",
  "ignite", "jax", "keras", "kornia", "lightning", "lightning_fabric", "lightning_utilities",
  "megatron", "mmcv", "mmdet", "mmengine", "mmseg", "monai", "nemo", "numba", "numpy", "nvidia",
  "onnxruntime", "open_clip", "optimum", "pandas", "peft", "PIL", "pyro", "pytorch3d",
  "pytorch_lightning", "ray", "safetensors", "scipy", "segmentation_models_pytorch",
  "sentence_transformers", "sglang", "sklearn", "skorch", "spacy", "speechbrain",
  "stable_baselines3", "tensordict", "tensorrt", "tensorrt_llm", "thinc", "timm", "torch",
  "torch_geometric", "torchao", "torchaudio", "torchdata", "torchmetrics", "torchrec", "torchrl",
  "torchtext", "torchtune", "torchvision", "tqdm", "transformer_engine", "transformers", "triton",
  "trl", "ultralytics", "unsloth", "vllm", "wandb", "webdataset", "whisper", "xformers",

  /* Python's own */
  "asyncio", "concurrent", "contextlib.py", "copy.py", "functools.py", "importlib",
  "multiprocessing", "queue.py", "runpy.py", "threading.py", "typing.py", NULL,
};
/* clang-format on */

gboolean
cs_is_python_library(const char *path)
{
  g_autofree char *root = path ? g_strndup(path, strcspn(path, "/")) : g_strdup("");

  return g_strv_contains(packages, root) ||
         has_any(path, (const char *const[]){"-packages/", "/lib/python3", "/lib64/python3",
                                             "/torchinductor", "<string>", "<eval_with_key>",
                                             "<frozen ", NULL});
}

gboolean
cs_is_cudas_module(const char *path)
{
  return has_any(path,
                 (const char *const[]){"/libcupti.", "/libcuda.", "/libcudart", "/libcublas",
                                       "/libcudnn", "/libcufft", "/libcusolver", "/libcusparse",
                                       "/libnccl", "/libToolsInjection", NULL});
}

gboolean
cs_is_cudas_source(const char *path)
{
  return has_any(path, (const char *const[]){"/include/cuda", "/thrust/", "/include/cub/", "/cccl/",
                                             "/include/c++/", NULL});
}

/* The runtime is usually linked into the program, and libraries of templates always are. */
gboolean
cs_is_cudas_function(const char *name)
{
  return name && g_regex_match_simple("^(cuda[A-Z]|__cudart|libcudart|_ZL?\\d+cuda[A-Z]|"
                                      "_ZNK?(6cudart|6thrust|3cub|4cuda)|"
                                      "([^(]* )?(cudart|thrust|cub|cuda)::)",
                                      name, 0, 0);
}

gboolean
cs_is_c_library(const char *path)
{
  return has_any(path,
                 (const char *const[]){"/libc.so", "/libc-2", "/libpthread", "/libstdc++", NULL});
}

gboolean
cs_is_installed_module(const char *path)
{
  return cs_is_c_library(path) ||
         has_any(path,
                 (const char *const[]){"-packages/", "/bin/python", "/libpython", "/libtorch",
                                       "/libc10", "/libffi", "/lib-dynload/", "/usr/lib", NULL});
}

char *
cs_name_function(const char *module, const char *function)
{
  g_autofree char *file = g_path_get_basename(module);

  if (!function || !*function)
    return g_steal_pointer(&file);
  return g_strdup_printf("%s: %.*s()", file, (int)strcspn(function + 1, "(") + 1, function);
}
