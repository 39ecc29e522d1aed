import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def returns_on(target):
    def decorate(function):
        def wrapper(*args):
            return function(*args).to(target)

        return wrapper

    return decorate


@returns_on("cpu")
def causal_mask(size):
    return torch.ones(size, size, device=device).tril()


scores = torch.randn(4, 4, device=device)
print(scores * causal_mask(4).to(device))  # expect: TDL102  # fails: device
