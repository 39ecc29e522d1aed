import torch as T

class Agent:
    def __init__(self, q_eval, device):
        self.q_eval = q_eval.to(device)
        self.device = device

    def choose_action(self, observation):
        state = T.tensor([observation], dtype=T.float32)
        state.to(self.device)  # bug
        return T.argmax(self.q_eval(state)).item()
