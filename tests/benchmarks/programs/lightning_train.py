"""Lightning trains timm's ResNet-18 on batches that are held in memory. pin: they are pinned."""

import itertools

import lightning
import timm
import torch
from harness import DEV, DRY, loop, read_mode, report
from lightning.pytorch.plugins.environments import LightningEnvironment

mode = read_mode("slow", "pin")
torch.manual_seed(0)
BATCH = 2 if DRY else 96


class Batches(torch.utils.data.IterableDataset):
    def __init__(self):
        self.held = [
            (torch.rand(BATCH, 3, 224, 224), torch.randint(10, (BATCH,))) for _ in range(6)
        ]
        if mode == "pin" and not DRY:
            self.held = [(x.pin_memory(), y.pin_memory()) for x, y in self.held]

    def __iter__(self):
        for i, (images, labels) in enumerate(itertools.cycle(self.held)):
            images[0, 0, 0, 0], labels[0] = i / 1000, i % 1000  # No two batches are alike.
            yield images, labels


class Classifier(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.net = timm.create_model("resnet18").to(memory_format=torch.channels_last)

    def training_step(self, batch):
        images, labels = batch
        loss = torch.nn.functional.cross_entropy(self.net(images), labels)
        self.log("loss", loss)
        return loss

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 0.001)


class Timer(lightning.Callback):
    steps = loop(14)

    def on_train_start(self, *_):
        next(self.steps)

    def on_train_batch_end(self, trainer, *_):
        trainer.should_stop = next(self.steps, None) is None


trainer = lightning.Trainer(
    accelerator=DEV,
    devices=1,
    precision="32-true" if DRY else "bf16-mixed",
    max_epochs=1,
    callbacks=Timer(),
    plugins=LightningEnvironment(),  # Or it would start MPI, to look for a cluster.
    logger=False,
    enable_checkpointing=False,
    enable_model_summary=False,
    enable_progress_bar=False,
)
trainer.fit(Classifier(), torch.utils.data.DataLoader(Batches(), batch_size=None))
report(trainer.callback_metrics["loss"])
