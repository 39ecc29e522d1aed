import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

state = nn.DataParallel(nn.Linear(4, 4).to(device)).state_dict()
torch.save(state, "model.pt")
loaded = torch.load("model.pt", map_location="cpu")
nn.modules.utils.consume_prefix_in_state_dict_if_present(loaded, "module.")
nn.Linear(4, 4).load_state_dict(loaded)

for key in list(state):
    state[key.removeprefix("module.")] = state.pop(key)
nn.Linear(4, 4).load_state_dict(state)
