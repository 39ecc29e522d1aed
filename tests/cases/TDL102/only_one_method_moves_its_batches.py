# not run: nothing here calls the class
import torch


class Trainer:
    def __init__(self, model, loaders, device):
        self.model, self.device = model.to(device), device
        self.train_loader, self.val_loader = loaders

    def train(self):
        for images, _ in self.train_loader:
            self.model(images.to(self.device)).sum().backward()

    @torch.no_grad()
    def validate(self):
        for images, _ in self.val_loader:
            print(self.model(images))  # expect: TDL102 (warning)
