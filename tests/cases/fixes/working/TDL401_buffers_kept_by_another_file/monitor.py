class Recorder:
    def __init__(self, model):
        self.model, self.rows = model, []

    def record(self):
        self.rows.append(list(self.model.buffers()))

    def totals(self):
        return [round(sum(b.sum().item() for b in row), 4) for row in self.rows]
