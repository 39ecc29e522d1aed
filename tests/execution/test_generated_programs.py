from random import Random

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from .generated.hazards import FAMILIES, generate_hazard
from .generated.judging import judge, listing
from .generated.programs import generate

HAZARDS_PER_FAMILY = 50


@seed(0)
@settings(max_examples=200, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(program=st.randoms(use_true_random=False).map(generate))
def test_no_false_error_harmful_fix_or_crash(runner, require_gpus, program):
    require_gpus(2)
    [judgement] = judge(runner, [program])
    assert not judgement.offences, "\n".join([listing(program), *judgement.offences])


def test_programs_are_a_real_trial(runner, require_gpus):
    """The test above would pass on programs that all crash, or with a linter that says nothing."""
    require_gpus(2)
    judgements = judge(runner, [generate(Random(number)) for number in range(200)])
    crashing = [judgement for judgement in judgements if judgement.crashes]
    assert [offence for judgement in judgements for offence in judgement.offences] == []
    assert 40 < len(crashing) < 160
    assert sum(judgement.is_reported for judgement in crashing) > len(crashing) / 2
    assert any(judgement.is_fixed for judgement in judgements)


@pytest.fixture(scope="module")
def hazards(runner, require_gpus):
    """Each family's programs, with their judgements."""
    require_gpus(2)
    judged = {}
    for family in FAMILIES:
        programs = [generate_hazard(Random(number), family) for number in range(HAZARDS_PER_FAMILY)]
        judged[family] = list(zip(programs, judge(runner, programs), strict=True))
    return judged


@pytest.mark.parametrize("family", FAMILIES)
def test_no_harmful_fix_or_crash_on_hazards(hazards, family):
    for program, judgement in hazards[family]:
        assert not judgement.offences, "\n".join([listing(program), *judgement.offences])


@pytest.mark.parametrize("family", FAMILIES)
def test_hazards_run_and_tempt_their_rule(hazards, family):
    """Only a program that works somewhere, and has a finding, can be harmed."""
    working = [(program, judgement) for program, judgement in hazards[family] if judgement.works]
    assert len(working) > HAZARDS_PER_FAMILY / 2
    assert any(program.library for program, _ in working)
    assert any(family in judgement.codes for _, judgement in hazards[family])


def test_hazards_get_safe_fixes(hazards):
    """Not asked of each family, since a rule may rightly call all its fixes unsafe."""
    fixed = [pair for pairs in hazards.values() for pair in pairs if pair[1].is_fixed]
    assert any(program.library and judgement.works for program, judgement in fixed)
    assert len({code for _, judgement in fixed if judgement.is_cured for code in judgement.fixed_codes}) >= 3
