import torch as th

class Agent:
    def __init__(self, actor):
        self.actor = actor

    def load(self, prefix):
        self.actor.load_state_dict(th.load(prefix + "_actor"))  # bug
