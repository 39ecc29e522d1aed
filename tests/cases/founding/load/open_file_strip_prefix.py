import torch

def load_weights(net, filename):
    with open(filename, "rb") as f:
        state = torch.load(f)  # bug
    net.load_state_dict({k.replace("module.", ""): v for k, v in state.items()})
