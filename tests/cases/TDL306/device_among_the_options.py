class Trainer:
    def __init__(self, constants):
        self.constants = constants
        self.pins = self.constants.device == "cuda"
