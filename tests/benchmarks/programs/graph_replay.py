"""A CUDA graph serves an MLP, and each request is copied into its input. pin: they are pinned."""

import torch
from harness import DEV, DRY, loop, read_mode, report

mode = read_mode("slow", "pin")
torch.manual_seed(0)
torch.set_grad_enabled(False)
layers = [m for _ in range(12) for m in (torch.nn.Linear(1024, 1024), torch.nn.LayerNorm(1024))]
model = torch.nn.Sequential(*layers).to(DEV, torch.float16)
request = torch.randn(2 if DRY else 8192, 1024, dtype=torch.float16)
if mode == "pin" and not DRY:
    request = request.pin_memory()
static_input = torch.zeros_like(request, device=DEV)
score = torch.zeros((), device=DEV)


def serve():
    score.copy_(model(static_input)[0].abs().max())


if not DRY:
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        serve()
    torch.cuda.current_stream().wait_stream(side)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        serve()

total = 0
for step in loop(100):
    request[0, 0] = step / 100  # No two requests are alike.
    static_input.copy_(request)
    if DRY:
        serve()
    else:
        graph.replay()
    total += score.item()
report(total)
