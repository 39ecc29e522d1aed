class Runner:
    def __init__(self, actor, value, device):
        self.actor, self.value = actor, value
        self.device = device
        self.actor.to(device)
        self.value.to(device)

    def act(self, obs):
        obs = obs.to(self.device)
        return self.actor(obs), self.value(obs)
