# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def merge_adapter(module, state, prefix, *_):
    state[prefix + "weight"] = module.weight.detach() + state.pop(prefix + "delta")


def accept_adapters(module):
    if isinstance(module, nn.Linear):
        module.register_load_state_dict_pre_hook(merge_adapter)


def restore(path):
    model = nn.Sequential(nn.Linear(2, 2, bias=False)).to(device)
    model.apply(accept_adapters)
    model.load_state_dict(torch.load(path))
    return model


torch.save({"0.delta": torch.ones(2, 2, device=device)}, "adapter.pt")
print(restore("adapter.pt")(torch.ones(1, 2, device=device)).tolist())
