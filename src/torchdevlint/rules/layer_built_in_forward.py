from torchdevlint.domain.events import Meeting
from torchdevlint.domain.sites import Role
from torchdevlint.findings import wording
from torchdevlint.rules._meetings import is_built_in_forward, meeting_steps, name_of, whereabouts
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL106", ERROR)
def layer_built_in_forward(meeting: Meeting) -> Reports:
    """A layer with weights is built and used in `forward`.

    It is made on the CPU, after the model has moved and its optimizer has been built. Layers without weights, such
    as `nn.ReLU()`, are fine.
    """
    origin = meeting.stray.device.origin
    if origin is None or not is_built_in_forward(meeting):
        return
    site = next(site for site in origin.site.chain() if site.activation.role is not Role.SETUP)
    message = wording.LAYER_IN_FORWARD.format(
        name=site.quoted,
        other=name_of(meeting.other),
        met=meeting.site.where,
        whereabouts=whereabouts(meeting.other.device),
    )
    yield Report(site, message, meeting_steps(meeting, "built on the CPU"), cause=site)
