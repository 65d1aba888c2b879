"""The AMP recipe: ResNet-50, workers, GradScaler, torchmetrics and loss.item().

pin: pin_memory=True. nonblocking: and non_blocking=True.
"""

import torch
import torchmetrics
import torchvision
from harness import DEV, DRY, loop, read_mode, report

mode = read_mode("slow", "pin", "nonblocking")
torch.manual_seed(0)
pool = torch.randn(67, 3, 224, 224)


class Images(torch.utils.data.Dataset):
    def __len__(self):
        return 1 << 18

    def __getitem__(self, i):
        image = pool[i % 67]
        image[0, 0, 0] = i / len(self)  # No two batches are alike.
        return image, i % 1000


model = torchvision.models.resnet50().to(DEV, memory_format=torch.channels_last)
optimizer = torch.optim.SGD(model.parameters(), 0.01, momentum=0.9)
scaler = torch.amp.GradScaler(DEV)
accuracy = torchmetrics.Accuracy("multiclass", num_classes=1000).to(DEV)
loader = torch.utils.data.DataLoader(
    Images(),
    2 if DRY else 128,
    num_workers=1 if DRY else 6,
    prefetch_factor=1,
    pin_memory=mode != "slow",
)
batches, losses = iter(loader), []

for _ in loop(7):
    images, labels = next(batches)
    images = images.to(DEV, non_blocking=mode == "nonblocking")
    labels = labels.to(DEV, non_blocking=mode == "nonblocking")
    optimizer.zero_grad()
    with torch.autocast(DEV, torch.float16, enabled=not DRY):
        logits = model(images)
        loss = torch.nn.functional.cross_entropy(logits, labels)
    scaler.scale(loss).backward()
    scaler.step(optimizer)
    scaler.update()
    accuracy.update(logits, labels)
    losses.append(loss.item())
report(sum(losses))
