def seq2seq_loss(model, src, trg, criterion, device):
    src.to(device)  # bug
    trg.to(device)  # bug
    output = model(src, trg[:, :-1])
    output = output.reshape(-1, output.shape[-1])
    return criterion(output, trg[:, 1:].reshape(-1))
