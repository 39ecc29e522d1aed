import torch


def keep(net, head):
    state = net.state_dict()
    for name, held in state.items():
        state[name] = held.cpu()
    torch.save(state, "body.pt")
    torch.save({name: held.cpu() for name, held in head.state_dict().items()}, "head.pt")
