from torch import nn

model = nn.DataParallel(nn.Linear(4, 2).cuda())
print(model.module.out_features)  # expect: TDL402  # fails: AttributeError
