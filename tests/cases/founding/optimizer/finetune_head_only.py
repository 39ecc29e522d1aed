import torch
from torchvision import models

def prepare(num_classes, device):
    model_ft = models.resnet18(weights="DEFAULT")
    model_ft.fc = torch.nn.Linear(512, num_classes)
    optimizer_ft = torch.optim.SGD(model_ft.fc.parameters(), lr=1e-3, momentum=0.9)
    model_ft = model_ft.to(device)  # bug
    return model_ft, optimizer_ft
