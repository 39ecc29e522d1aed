import torch.optim as O

def configure(model, args):
    groups = [
        {"params": model.backbone.parameters(), "lr": args.lr / 10},
        {"params": model.head.parameters()},
    ]
    optimizer = O.RMSprop(groups, lr=args.lr)
    model.to(args.device)  # bug
    return optimizer
