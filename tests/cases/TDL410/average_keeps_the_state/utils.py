class EMA:
    def __init__(self, m):
        self.live = m.state_dict()

    def value(self):
        return round(sum(v.sum().item() for v in self.live.values()), 4)
