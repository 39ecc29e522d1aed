import torch
from torchvision.models import resnet18
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = resnet18().to(device).eval()
all_outputs = []
for images in torch.randn(512, 3, 64, 64).split(16):
    outputs = model(images.to(device))
    all_outputs.append(outputs.cpu())  # bug
print(torch.cat(all_outputs).argmax(1))
