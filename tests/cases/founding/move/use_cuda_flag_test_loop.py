import torch

def test(args, model, test_loader):
    correct = 0
    with torch.no_grad():
        for data, target in test_loader:
            if args.cuda:
                data.cuda()  # bug
                target.cuda()  # bug
            pred = model(data).max(1)[1]
            correct += pred.eq(target).sum().item()
    return correct / len(test_loader.dataset)
