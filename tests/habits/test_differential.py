from collections import Counter

import pytest

from tests.habits.differential import compare, verdict
from tests.habits.stock import HABITS


@pytest.mark.slow
def test_what_works_in_a_real_kernel_gets_its_marks(tmp_path):
    compared = compare("stacking", 44, 0, tmp_path)
    assert {habit for habits, _, _ in compared.values() for habit in habits} == HABITS.keys()
    # Otherwise a stock that broke every notebook would pass.
    assert sum(len(working) for _, working, _ in compared.values()) >= 0.95 * 5 * len(compared)
    verdicts = {student: verdict(working, result) for student, (_, working, result) in compared.items()}
    assert not {student: compared[student][0] for student in compared if verdicts[student] in ("low", "refused")}
    assert Counter(verdicts.values())["held"] <= len(compared) / 20
