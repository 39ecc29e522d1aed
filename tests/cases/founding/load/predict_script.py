import torch
from torchvision import models
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = models.resnet18(num_classes=10)
model.load_state_dict(torch.load("resnet18_cifar.pth"))  # bug
model.to(device)
model.eval()
with torch.no_grad():
    print(model(torch.randn(1, 3, 32, 32, device=device)).argmax(1).item())
