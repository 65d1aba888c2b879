"""ResNet-18 trains on JPEGs, whose decoding in the main process sets the pace.

pin: pin_memory and non_blocking, which gain nothing. workers: twelve of them decode.
"""

import io

import numpy as np
import torch
import torchvision
from harness import DEV, DRY, loop, read_mode, report
from PIL import Image
from torchvision import transforms

mode = read_mode("slow", "pin", "workers")
torch.manual_seed(0)
jpeg = io.BytesIO()
pixels = np.random.default_rng(0).integers(0, 255, (375, 500, 3), np.uint8)
Image.fromarray(pixels).save(jpeg, "JPEG")
augment = transforms.Compose(
    [transforms.RandomResizedCrop(224), transforms.RandomHorizontalFlip(), transforms.ToTensor()]
)


class Photos(torch.utils.data.Dataset):
    def __len__(self):
        return 1 << 16

    def __getitem__(self, i):
        return augment(Image.open(io.BytesIO(jpeg.getvalue()))), i % 1000


model = torchvision.models.resnet18().to(DEV)
optimizer = torch.optim.SGD(model.parameters(), 0.01)
loader = torch.utils.data.DataLoader(
    Photos(), 2 if DRY else 32, num_workers=12 if mode == "workers" else 0, pin_memory=mode == "pin"
)
batches = iter(loader)

for _ in loop(3, warm=2):
    images, labels = (t.to(DEV, non_blocking=mode == "pin") for t in next(batches))
    loss = torch.nn.functional.cross_entropy(model(images), labels)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    last = loss.item()
report(last)
