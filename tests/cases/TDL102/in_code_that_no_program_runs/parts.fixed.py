import torch


def double(x):
    return 2 * x


def spare():
    return torch.ones(4, device="cuda") + torch.ones(4, device="cuda")  # expect: TDL102 (warning)


if __name__ == "__main__":
    print(torch.zeros(4, device="cuda") + torch.zeros(4, device="cuda"))  # expect: TDL102 (warning)
