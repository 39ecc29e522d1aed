# gpus: 1
import torch

from evaluator import Evaluator


class Detections:
    def __init__(self, boxes):
        self.boxes = boxes

    def to(self, device, *, non_blocking):
        return Detections(self.boxes.to(device))

    def tolist(self):
        return self.boxes.tolist()


class Detector(Evaluator):
    def predict(self):
        return Detections(torch.ones(2, 4, device="cuda"))


print(Detector().run())
