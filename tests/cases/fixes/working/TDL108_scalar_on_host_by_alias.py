# gpus: 2
import torch


def main():
    batch = torch.ones(4, device="cuda:1")
    stats = {"batch": batch}
    for value in stats.values():
        value.data = value.data.mean().cpu()
    offsets = torch.arange(4.0).cuda()
    print(batch + offsets)


main()
