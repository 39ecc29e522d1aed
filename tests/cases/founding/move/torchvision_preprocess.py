from PIL import Image
from torchvision import transforms

preprocess = transforms.Compose([transforms.Resize((224, 224)), transforms.ToTensor()])

def classify(path, model, device):
    img = preprocess(Image.open(path)).unsqueeze(0)
    img.to(device)  # bug
    return model(img).softmax(-1).tolist()
