import torch

@torch.no_grad()
def predict(net, image, device):
    image = image.unsqueeze(0)
    image.to(device)  # bug
    return net(image).argmax(1).item()
