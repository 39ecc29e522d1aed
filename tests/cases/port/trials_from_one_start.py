import copy

import torch
from torch import nn

WIDTH = 2
vectors = torch.ones(3, WIDTH)
warm = nn.Embedding(3, WIDTH)
warm_up = torch.optim.SGD(warm.parameters(), lr=1, momentum=0.5)
warm.weight.sum().backward()
warm_up.step()
state = copy.deepcopy(warm_up.state_dict())

for _ in range(2):
    table = nn.Embedding.from_pretrained(vectors, freeze=False).cuda()  # left: shares its memory
    table.offset = nn.Parameter(torch.Tensor(WIDTH))
    optimizer = torch.optim.SGD([table.weight], lr=1, momentum=0.5)
    optimizer.load_state_dict(state)  # left: copies a state from the host
    table.weight.sum().backward()
    optimizer.step()
    print(table.weight.sum().item())

torch.save({"once": state, "twice": state}, "states.pt")
saved = torch.load("states.pt", map_location="cpu")
optimizer.load_state_dict(saved["once"])
optimizer.load_state_dict(saved["twice"])  # left: copies a state from the host
optimizer.step()
optimizer.load_state_dict(saved["twice"])  # left: copies a state from the host
