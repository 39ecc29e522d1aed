# gpus: 0, 1
import io
import os

import torch

rows = torch.ones(2, device="cuda" if torch.cuda.is_available() else "cpu")


def round_trips(folder, name):
    torch.save(rows, os.path.join(folder, "joined.pt"))
    print(torch.load(os.path.join(folder, "joined.pt")))
    with open(name, "wb") as target:
        torch.save(rows, target)
    with open(name, "rb") as source:
        print(torch.load(source))
    memory = io.BytesIO()
    torch.save(rows, memory)
    memory.seek(0)
    print(torch.load(memory))


round_trips(".", "opened.pt")
