import torch as th

class Agent:
    def __init__(self, q_net, device):
        self.q_net = q_net.to(device)
        self.device = device

    def act(self, observation):
        state = th.from_numpy(observation).float().unsqueeze(0)
        state.to(self.device)  # bug
        return self.q_net(state).argmax().item()
