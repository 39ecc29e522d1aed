import torch
import torchvision

def prepare(lr):
    backbone = torchvision.models.densenet121()
    optimizer = torch.optim.SGD(backbone.parameters(), lr, momentum=0.9)
    scheduler = torch.optim.lr_scheduler.StepLR(optimizer, 30)
    backbone = torch.nn.DataParallel(backbone).cuda()  # bug
    return backbone, optimizer, scheduler
