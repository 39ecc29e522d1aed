# not run: it needs torchvision
import torch
from torch import nn
from torchvision import transforms
from PIL import Image

device = "cuda"
model = nn.Conv2d(3, 3, 1).to(device)
tf = transforms.Compose([transforms.ToTensor()])
tf.transforms.append(lambda x: x.to(device))
print(model(tf(Image.open("a.png"))))
