"""An attribute is read on a parallel wrapper, which may have one of that name itself."""

from .layout import Sketch, function, module_class

OF_BOTH_WRAPPERS = ("device_ids", "training")
OF_DISTRIBUTED = (
    "parameters_to_ignore",
    "require_forward_param_sync",
    "gradient_as_bucket_view",
    "bucket_bytes_cap",
    "broadcast_bucket_size",
    "is_multi_device_module",
    "mixed_precision",
    "use_side_stream_for_tensor_copies",
    "modules_buffers",
    "static_graph",
    "dim",
)
OF_THE_MODEL = ("width", "label")
# One process with a store in memory. Programs share a process, and one that fails leaves its group behind.
GROUP = [
    'os.environ["GLOO_SOCKET_IFNAME"] = "lo"',
    "if not dist.is_initialized():",
    '    dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)',
]


def sketch(random):
    is_distributed = random.random() < 0.7
    name = random.choice(random.choice([OF_THE_MODEL, OF_DISTRIBUTED if is_distributed else OF_BOTH_WRAPPERS]))
    setup = ["self.layer = nn.Linear(3, 3)"]
    if name != "training" and (name in OF_THE_MODEL or random.random() < 0.6):
        setup.append(f"self.{name} = 7")
    definitions = module_class("Net", setup, function("forward(self, x)", ["return self.layer(x)"]))
    built = random.choice(["Net()", "Net()", "nn.Linear(3, 3)"])
    wrapper = "nn.parallel.DistributedDataParallel" if is_distributed else "nn.DataParallel"
    usage = [*GROUP, f"model = {built}"] if is_distributed else [f"model = {built}.to(device)"]
    wrap = f"model = {wrapper}(model)"
    usage += random.choice([[wrap]] * 3 + [["if first:", f"    {wrap}"]])
    if name in OF_THE_MODEL and random.random() < 0.3:
        usage.append(random.choice([f"model.{name} = 9", f'setattr(model, "{name}", 9)']))
    if random.random() < 0.25:
        definitions += function("describe(model)", [f"print(model.{name})"])
        usage.append("describe(model)")
    else:
        usage.append(f"print(model.{name})")
    usage += ["dist.destroy_process_group()"] * is_distributed
    return Sketch(definitions, usage, may_raise=("AttributeError",))
