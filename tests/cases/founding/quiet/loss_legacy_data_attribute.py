class Solver:
    def __init__(self, net, criterion, opt):
        self.net, self.criterion, self.opt = net, criterion, opt
        self.history = []

    def step(self, x, y):
        loss = self.criterion(self.net(x), y)
        self.opt.zero_grad()
        loss.backward()
        self.opt.step()
        self.history.append(loss.data)
