# gpus: 0
import torch


def main():
    device = torch.device("cuda:0" if torch.cuda.is_available() else "cpu:0")
    weight = torch.ones(3, device=device)
    store = torch.zeros(2, 3)
    row = store[0]
    row.to(device)
    row.add_(weight)
    print(store)


main()
