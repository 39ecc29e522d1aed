import torch

class Scale(torch.nn.Module):
    def forward(self, pixels):
        pixels = pixels.type(torch.cuda.FloatTensor)  # bug
        return pixels / 255

frames = torch.zeros(1, 4, 84, 84, dtype=torch.uint8).cuda()
torch.jit.trace(Scale(), frames).save("scale.pt")
