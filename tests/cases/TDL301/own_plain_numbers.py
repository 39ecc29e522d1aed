import torch


class Schedule:
    def __init__(self, model_width=8):
        self.steps, self.scale = 0, model_width**-0.5

    def save(self, path):
        torch.save({"steps": self.steps}, path)

    def load(self, path):
        self.steps = torch.load(path)["steps"]


Schedule().save("schedule.pt")
Schedule().load("schedule.pt")
