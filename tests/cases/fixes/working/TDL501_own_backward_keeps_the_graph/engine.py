

class Engine:
    def __init__(self, model):
        self.model = model
    def backward(self, loss):
        loss.backward(retain_graph=True)
    def balance(self, losses):
        losses.var().backward()
