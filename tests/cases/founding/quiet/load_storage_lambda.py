import torch as th

class Agent:
    def __init__(self, actor):
        self.actor = actor

    def load(self, path):
        self.actor.load_state_dict(th.load(path, map_location=lambda storage, loc: storage))
