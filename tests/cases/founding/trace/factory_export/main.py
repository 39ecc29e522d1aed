import torch
import nets

def main():
    flow = nets.build_flow()
    exported = torch.export.export(flow, (torch.rand(1, 64).cuda(),))  # bug
    torch.export.save(exported, "flow.pt2")

main()
