import torch as th

class Agent:
    def __init__(self, actor, directory):
        self.actor, self.directory = actor, directory

    def restore(self):
        weights = th.load(self.directory / "actor.pt", weights_only=True)  # bug
        self.actor.load_state_dict(weights)
