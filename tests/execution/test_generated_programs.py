from random import Random

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from .generated.judging import judge, numbered
from .generated.programs import generate


@seed(0)
@settings(max_examples=200, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(program=st.randoms(use_true_random=False).map(generate))
def test_no_false_error_harmful_fix_or_crash(runner, require_gpus, program):
    require_gpus(2)
    [judgement] = judge(runner, [program])
    assert not judgement.offences, "\n".join([numbered(program.text), *judgement.offences])


def test_programs_are_a_real_trial(runner, require_gpus):
    """The test above would pass on programs that all crash, or with a linter that says nothing."""
    require_gpus(2)
    judgements = judge(runner, [generate(Random(number)) for number in range(200)])
    crashing = [judgement for judgement in judgements if judgement.crashes]
    assert [offence for judgement in judgements for offence in judgement.offences] == []
    assert 40 < len(crashing) < 160
    assert sum(judgement.is_reported for judgement in crashing) > len(crashing) / 2
    assert any(judgement.is_fixed for judgement in judgements)
