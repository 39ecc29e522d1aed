# gpus: 0, 1
import torch


def main():
    try:
        device = "cuda" if torch.cuda.is_available else "cpu"
        features = torch.load(f"features_{device}.pt", map_location="cpu")
        print((features.to(device) + torch.ones(2, device=device)).tolist())
    except FileNotFoundError as error:
        print("skipped:", error.filename)


main()
