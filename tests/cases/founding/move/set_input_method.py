class Pix2Pix:
    def __init__(self, netG, device):
        self.device = device
        self.netG = netG.to(device)

    def set_input(self, data):
        self.real_A = data["A"]
        self.real_A.to(self.device)  # bug

    def forward(self):
        return self.netG(self.real_A)
