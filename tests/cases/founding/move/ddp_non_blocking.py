def train(train_loader, model, criterion, optimizer, args):
    for i, (images, target) in enumerate(train_loader):
        images.cuda(args.gpu, non_blocking=True)  # bug
        target.cuda(args.gpu, non_blocking=True)  # bug
        loss = criterion(model(images), target)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
