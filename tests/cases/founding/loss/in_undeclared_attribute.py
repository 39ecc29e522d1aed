class StepMixin:
    def training_step(self, batch, index):
        loss = self.criterion(self.net(batch[0]), batch[1])
        self.seen.append(loss)  # bug
        return loss
