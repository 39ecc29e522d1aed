from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def placed(model):
    model.to(device)
    yield
    model.cpu()


def in_worker():
    model = nn.Linear(4, 2)
    with ThreadPoolExecutor() as pool:
        pool.submit(lambda: model.to(device)).result()
    return model(torch.ones(3, 4, device=device))


def entered():
    model = nn.Linear(4, 2)
    with ExitStack() as stack:
        stack.enter_context(placed(model))
        return model(torch.ones(3, 4, device=device))


def on_exit():
    model = nn.Linear(4, 2).to(device)
    with ExitStack() as stack:
        stack.callback(model.cpu)
    return model(torch.ones(3, 4))


print(in_worker(), entered(), on_exit())
