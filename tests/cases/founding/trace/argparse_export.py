import argparse
import torch

class Decoder(torch.nn.Module):
    def forward(self, boxes):
        strides = torch.tensor([8.0, 8.0, 16.0, 16.0], device="cuda")  # bug
        return boxes * strides

def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--device", default="cuda")
    args = parser.parse_args()
    decoder = Decoder().to(args.device)
    with torch.no_grad():
        module = torch.jit.trace(decoder, example_inputs=torch.rand(10, 4).to(args.device))
    module.save("decoder.pt")

if __name__ == "__main__":
    main()
