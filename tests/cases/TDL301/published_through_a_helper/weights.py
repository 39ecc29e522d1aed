from torch.hub import load_state_dict_from_url


def restore(model, address):
    model.load_state_dict(load_state_dict_from_url(address))
