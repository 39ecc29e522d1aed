import torch
from torch.nn.functional import multi_head_attention_forward

x, weight = torch.ones(3, 2, 4, device="cuda"), torch.ones(4, 4, device="cuda")
separate = {"q_proj_weight": weight, "k_proj_weight": weight, "v_proj_weight": weight}
unused = torch.empty([0])
multi_head_attention_forward(
    x, x, x, 4, 1, unused, None, None, None, False, 0.0, weight, None, use_separate_proj_weight=True, **separate
)
