"""A case's result as a row, with its verdict."""

from benchmarks.speed.harness import Case, Measurement, Result

HEADER = ["Work", "Peer", "Peer's cost", "flexdoc's", "Speed-up", "Target", "Met", "First run"]
# The same score by two routes differs in its last digits.
_ROUNDING = 1e-6
_VERDICTS = {True: "met", False: "**missed**"}


def row(case: Case, result: Result) -> list[str]:
    """The cells under `HEADER`."""
    ours, peer = result.ours, result.peer
    return [
        case.work,
        case.peer_name,
        _cost(case, peer) if peer else "",
        _cost(case, ours),
        f"{peer.seconds / ours.seconds:.2f}x" if peer else "",
        _target(case),
        "" if case.target is None else _VERDICTS[_is_met(case.target, case, result)],
        f"+{result.first_run_extra:.1f} s",
    ]


def _is_met(target: float, case: Case, result: Result) -> bool:
    ours, peer = result.ours, result.peer
    if peer is None:
        return ours.seconds <= target
    if case.score_name and ours.score < (case.least_score or peer.score - _ROUNDING):
        return False
    return peer.seconds >= target * ours.seconds


def _target(case: Case) -> str:
    if case.target is None:
        return ""
    if case.peer is None:
        return f"{case.target:g} s"
    if not case.score_name:
        return f"{case.target:g}x"
    score = f"{case.least_score:.2f}" if case.least_score else "no lower"
    return f"{case.target:g}x, {case.score_name} {score}"


def _cost(case: Case, found: Measurement) -> str:
    time = f"{found.seconds:.3g} s" if found.seconds >= 0.1 else f"{found.seconds * 1000:.3g} ms"
    score = f", {case.score_name} {found.score:.3f}" if case.score_name else ""
    return f"{time}, {found.peak_bytes / 2**20:.0f} MiB{score}"
