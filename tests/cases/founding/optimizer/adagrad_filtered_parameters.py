import torch
import torch.optim as O

def finetune(tree_lstm, data):
    trainable = [p for p in tree_lstm.parameters() if p.requires_grad]
    adagrad = O.Adagrad(trainable, lr=0.05, weight_decay=1e-4)
    tree_lstm.cuda()  # bug
    for tokens, target in data:
        adagrad.zero_grad()
        torch.nn.functional.nll_loss(tree_lstm(tokens.cuda()), target.cuda()).backward()
        adagrad.step()
