import copy
import pickle
import torch
from torch import nn

def save():
    torch.save({"weights": torch.ones(2, device="cuda:1"), "steps": torch.ones(2)}, "state.pt")


save()
state = torch.load("state.pt")  # run: TDL301
assert state["weights"].device == torch.device("cuda:1") and not state["steps"].is_cuda
assert not torch.load("state.pt", map_location="cpu")["weights"].is_cuda
assert torch.load("state.pt", map_location="cuda")["steps"].device == torch.device("cuda:0")
assert torch.load("state.pt", map_location=lambda storage, _: storage.cuda(0))["steps"].is_cuda
assert copy.deepcopy(state)["weights"].is_cuda and pickle.loads(pickle.dumps(state))["weights"].is_cuda
