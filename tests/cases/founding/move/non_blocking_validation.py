import torch

def validate(val_loader, model, args):
    correct = 0
    with torch.no_grad():
        for inp, lbl in val_loader:
            inp.cuda(args.gpu, non_blocking=True)  # bug
            lbl.cuda(args.gpu, non_blocking=True)  # bug
            correct += model(inp).argmax(1).eq(lbl).sum().item()
    return correct / len(val_loader.dataset)
