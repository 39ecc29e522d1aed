import torch


def accept_old_checkpoints(model):
    def merge(module, state, prefix, *_):
        state[prefix + "weight"] = state[prefix + "weight"] * module.mask

    model.register_buffer("mask", torch.ones_like(model.weight).tril(), persistent=False)
    model.register_load_state_dict_pre_hook(merge)
