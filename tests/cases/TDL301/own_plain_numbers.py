import torch


class Schedule:
    def __init__(self):
        self.steps = 0

    def save(self, path):
        torch.save({"steps": self.steps}, path)

    def load(self, path):
        self.steps = torch.load(path)["steps"]


Schedule().save("schedule.pt")
Schedule().load("schedule.pt")
