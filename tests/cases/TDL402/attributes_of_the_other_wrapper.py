# not run: needs transformers
from torch import nn
from transformers import AutoModel

model = nn.DataParallel(AutoModel.from_pretrained("small").cuda())
print(model.device)  # expect: TDL402
with model.no_sync():  # expect: TDL402
    pass
