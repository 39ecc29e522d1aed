class Meter(list):
    def append(self, loss):
        super().append(loss.grad_fn is not None)
