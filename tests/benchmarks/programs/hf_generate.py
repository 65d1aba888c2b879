"""generate() on a small Llama, where a step is a token and launches set the pace.

fixed: a greedy loop that never reads a value back, which gains nothing.
"""

import torch
from harness import DEV, DRY, loop, read_mode, report
from transformers import DynamicCache, LlamaConfig, LlamaForCausalLM

mode = read_mode("slow", "fixed")
torch.manual_seed(0)
torch.set_grad_enabled(False)
TOKENS = 2 if DRY else 24
config = LlamaConfig(
    hidden_size=64 if DRY else 1024,
    intermediate_size=2816,
    num_hidden_layers=6,
    num_attention_heads=16,
)
with torch.device(DEV):
    model = LlamaForCausalLM(config).bfloat16().eval()
greedy = {"do_sample": False, "pad_token_id": 0, "max_new_tokens": TOKENS}

for _ in loop(2, warm=2, steps_per_round=TOKENS):
    ids = torch.randint(3, 32000, (4, 32)).to(DEV)
    if mode == "slow":
        tokens = model.generate(ids, attention_mask=torch.ones_like(ids), **greedy).tolist()
    else:
        cache, out = DynamicCache(config=config), []
        for _ in range(TOKENS):
            ids = model(ids, past_key_values=cache, logits_to_keep=1).logits.argmax(-1)
            out.append(ids)
        tokens = torch.cat(out, 1).tolist()
report(sum(sum(row[-TOKENS:]) for row in tokens))
