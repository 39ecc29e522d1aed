from torchdevlint.domain.devices import Presumption
from torchdevlint.domain.events import Meeting, SkippedLayers
from torchdevlint.rules._meetings import meeting_steps, name_of
from torchdevlint.rules.registry import ERROR, Report, Reports, presuming, rule


@rule("TDL111", ERROR)
def move_skips_member(event: Meeting | SkippedLayers) -> Reports:
    """A class's own `to` or `cuda` moves some of its members, and leaves one that is used with them.

    A skipped tensor is reported where it meets an input or a moved member, so one that is used only on the host is
    fine. A skipped layer that other methods call gives a warning, since its inputs may be meant to stay on the CPU.
    """
    if isinstance(event, SkippedLayers):
        message = f"`{event.site.name}` leaves `self.{event.name}` ({event.built.where}) on the CPU; move it too"
        report = Report(event.site, message, [(event.built, "built on the CPU")], cause=event.built)
        yield presuming(report, Presumption.MOVED_INPUTS)
    elif (origin := event.stray.device.origin) and origin.skipped_by:
        mover, name = origin.skipped_by
        message = (
            f"`self.{name}` stays on the CPU, since `{mover.name}` ({mover.where}) does not move it, "
            f"but meets {name_of(event.other)}; move it there too"
        )
        report = Report(event.site, message, meeting_steps(event, "made on the CPU"), cause=origin.site)
        yield presuming(report, event.presumption)
