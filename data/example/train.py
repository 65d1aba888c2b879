"""The program behind CopyScope's example trace: a classifier with common mistakes."""

import sys
import time

import torch

model = torch.nn.Sequential(
    torch.nn.Linear(4096, 4096), torch.nn.ReLU(), torch.nn.Linear(4096, 10)
).cuda()
optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
images = torch.rand(1024, 4096)
labels = torch.randint(10, (1024,))


def step() -> float:
    batch = images.to("cuda")
    target = labels.to("cuda")
    scores = model(batch)
    loss = torch.nn.functional.cross_entropy(scores, target)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    best = scores.argmax(1)
    return sum(best[i].item() == labels[i] for i in range(64)) / 64


def train(steps: int) -> None:
    for _ in range(steps):
        images[0].uniform_()  # Stands for a new batch.
        step()


train(30)
steps = int(sys.argv[1]) if len(sys.argv) > 1 else 500
start = time.perf_counter()
train(steps)
print(f"{(time.perf_counter() - start) / steps * 1e6:.0f} us a step")
