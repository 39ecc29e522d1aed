import torch


def compare(scene, net, device):
    for index in range(2):
        drawn = net(scene.rays[index].view(-1, 4)).cpu()
        wanted = scene.pictures[index].view(1, 4)
        print(torch.mean((drawn - wanted) ** 2), wanted.numpy(), scene.rays.device)
