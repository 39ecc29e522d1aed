import torch
from torch.utils.data import DataLoader
from torchvision import datasets, models, transforms

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
loader = DataLoader(datasets.CIFAR10("data", transform=transforms.ToTensor()), batch_size=4)
resnet = models.resnet18().to(DEVICE)
pics, classes = next(iter(loader))
pics.to(DEVICE)  # bug
print(resnet(pics).shape)
