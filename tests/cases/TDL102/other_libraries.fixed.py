# not run: it needs torchvision
import torch
from PIL import Image
from torch import nn
from torch.utils.data import DataLoader
from torchvision import datasets, models, transforms

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = models.resnet18().to(device)
prepare = transforms.Compose([transforms.Resize(8), transforms.ToTensor(), transforms.Normalize(0.5, 0.5)])
model(prepare(Image.open("a.png")).unsqueeze(0).to(device))  # expect: TDL102
placed = transforms.Compose([transforms.ToTensor(), transforms.Lambda(lambda image: image.to(device))])
model(placed(Image.open("a.png")).unsqueeze(0))

loaders = {phase: DataLoader(datasets.ImageFolder(phase, prepare)) for phase in ("train", "test")}
with torch.no_grad():
    for images, _ in loaders[input()]:
        model(images.to(device))  # expect: TDL102

model.fc = nn.Linear(512, 2)
model(torch.ones(1, 3, 8, 8, device=device))  # expect: TDL102
model.to(device)
model(torch.ones(1, 3, 8, 8, device=device))
