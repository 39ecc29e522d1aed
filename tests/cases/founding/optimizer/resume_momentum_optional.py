import torch

def run(args, model, loader, criterion):
    sgd = torch.optim.SGD(model.parameters(), args.lr, momentum=0.9)
    if args.resume:
        state = torch.load(args.resume, map_location=args.device)
        model.load_state_dict(state["model"])
        sgd.load_state_dict(state["sgd"])
    model.to(args.device)  # bug
    for images, target in loader:
        sgd.zero_grad()
        criterion(model(images.to(args.device)), target.to(args.device)).backward()
        sgd.step()
