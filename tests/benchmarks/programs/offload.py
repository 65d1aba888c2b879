"""accelerate.cpu_offload on a Llama, which sends the weights again on purpose.

pin: the offloaded weights are pinned.
"""

import torch
from accelerate import cpu_offload
from harness import DEV, DRY, loop, read_mode, report
from transformers import LlamaConfig, LlamaForCausalLM

mode = read_mode("slow", "pin")
torch.manual_seed(0)
torch.set_grad_enabled(False)
config = LlamaConfig(
    hidden_size=64 if DRY else 2048,
    intermediate_size=5632,
    num_hidden_layers=8,
    num_attention_heads=16,
)
ids = torch.randint(3, 32000, (1, 4) if DRY else (8, 512), device=DEV)
with torch.device(DEV):
    model = LlamaForCausalLM(config).bfloat16().eval()
model.cpu()
weights = None
if mode == "pin" and not DRY:
    weights = {k: v.pin_memory() for k, v in model.state_dict().items()}
cpu_offload(model, execution_device=torch.device(DEV), state_dict=weights)

for _ in loop(2, warm=2):
    logits = model(ids, logits_to_keep=1).logits
report(logits.float().abs().sum())
