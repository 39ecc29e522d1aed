from torch import optim

class Recommender:
    def __init__(self, net):
        self.net = net
        self.opt = optim.Adagrad(self.net.parameters())

    def fit(self, loader, device):
        self.net.to(device)  # bug
        for users, ratings in loader:
            self.opt.zero_grad()
            (self.net(users.to(device)) - ratings.to(device)).pow(2).mean().backward()
            self.opt.step()
