from torchdevlint.domain.events import GpuPickled
from torchdevlint.rules._meetings import whereabouts
from torchdevlint.rules.registry import WARNING, Report, Reports, rule


@rule("TDL311", WARNING)
def gpu_data_pickled(event: GpuPickled) -> Reports:
    """`pickle.dump` or joblib writes tensors or a model that are on a GPU.

    The file then opens only where that GPU exists, and no `map_location` helps. `pickle.dumps`, whose bytes mostly
    pass between workers, is not reported.
    """
    if event.site.declared.is_for_cuda_alone:
        return
    if not (event.site.is_checked or (event.device.origin and event.device.origin.site.is_checked)):
        return  # each script that starts that code would repeat it
    message = (
        f"what is pickled from {event.data.quoted} {whereabouts(event.device)}, so the file will not open without "
        "that GPU; move it to the CPU first, or use `torch.save`"
    )
    steps = [(event.device.origin.site, "the device is set here")] if event.device.origin else []
    yield Report(event.site, message, steps, cause=event.site)
