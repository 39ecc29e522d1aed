import torch
from PIL import Image
from torchvision import models, transforms
preprocess = transforms.Compose([transforms.Resize(224), transforms.ToTensor()])
model = models.mobilenet_v2().eval()
input_batch = preprocess(Image.open("dog.jpg")).unsqueeze(0)
if torch.cuda.is_available():
    model.to("cuda")
    input_batch.to("cuda")  # bug
with torch.no_grad():
    print(model(input_batch).argmax())
