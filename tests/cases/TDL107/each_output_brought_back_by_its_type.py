import numpy as np
import torch


def to_array(thing):
    return thing.detach().cpu().numpy() if isinstance(thing, torch.Tensor) else thing


def evaluate(policy, state):
    outputs = policy(state)
    if isinstance(outputs, tuple):
        return tuple(to_array(each) for each in outputs)
    return to_array(outputs)


def policy(state):
    return state * 2, state + 1


actions = [evaluate(policy, torch.ones(2).cuda())[0]]
print(np.array(actions))
