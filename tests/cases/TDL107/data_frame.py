# not run: needs pandas
import pandas as pd
import torch

print(pd.DataFrame(torch.ones(8, 4, device="cuda")))  # expect: TDL107
