import torch


def weighted(image):
    window = torch.ones(3)
    if image.is_cuda:
        window.cuda(image.get_device())
    window = window.type_as(image)
    return image * window


print(weighted(torch.ones(3, device="cuda" if torch.cuda.is_available() else "cpu")).sum().item())
