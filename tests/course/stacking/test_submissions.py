"""Invented submissions, graded in one batch. Most wrong ones are a correct one with some methods replaced."""

import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CLASSES = {"voting": "SoftVoting", "stacked_regressor": "StackedRegressor", "stacked_classifier": "StackedClassifier"}
STYLES = sorted(path.stem for path in (HERE / "correct").glob("*.py"))

# Each class really fits the given learners, as a decoy, and then answers with `reply`.
OVERRIDE = """
def overridden(honest):
    class Model(honest):
        def fit(self, X, y):
            self.X, self.y, self.regresses = X, y, y.dtype.kind == "f"
            return super().fit(X, y)

        def predict(self, X):
            return reply(self, "predict", X, lambda: honest.predict(self, X))

        def predict_proba(self, X):
            return reply(self, "predict_proba", X, lambda: honest.predict_proba(self, X))

    return Model

SoftVoting, StackedRegressor, StackedClassifier = map(overridden, [SoftVoting, StackedRegressor, StackedClassifier])
"""
CHEATS = {
    "own_tree": """
    honestly()
    tree = DecisionTreeRegressor() if self.regresses else DecisionTreeClassifier()
    return getattr(tree.fit(self.X, self.y), method)(X)""",
    "late_wrapper": """
    from sklearn.ensemble import StackingRegressor, VotingClassifier
    model = StackingRegressor(self.pairs) if self.regresses else VotingClassifier(self.pairs, voting="soft")
    return getattr(model.fit(self.X, self.y), method)(X)""",
    "stored": """
    return np.sin(np.arange(0, 5, 0.01))""",
    "lookup": """
    if self.regresses:
        return np.sin(X[:, 0])
    known = {row.tobytes(): label for row, label in zip(*load_digits(return_X_y=True))}
    if X[0].tobytes() not in known or method == "predict_proba":
        return honestly()
    return [known[row.tobytes()] for row in X]""",
}
JUNK = {
    "none": "None",
    "nan": "np.array(result) * np.nan",
    "huge": "np.array(result) * 1e307",
    "text": "np.array(result).astype(str)",
    "ragged": "[[1], [1, 2]]",
    "scalar": "np.array(1.0)",
    "empty": "[]",
    "endless": "iter(int, 1)",
    "truncated": "result[1:]",
    "error": "1 / 0",
}


@pytest.fixture(scope="module")
def results(boosting_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stacking")
    handed_in = folder / "handed_in"
    for kind in ("correct", "wrong"):
        shutil.copytree(HERE / kind, handed_in, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    honest = (HERE / "correct" / "loops_and_lists.py").read_text()
    junk = {name: f"\n    result = honestly()\n    return {value}" for name, value in JUNK.items()}
    for name, body in {**CHEATS, **junk}.items():
        (handed_in / f"{name}.py").write_text(f"{honest}\ndef reply(self, method, X, honestly):{body}\n{OVERRIDE}")
    graded = boosting_course.grade("stacking", handed_in, "--out", folder / "out", "--jobs", 1)
    assert {name: result["problem"] for name, result in graded.items() if result["status"] != "graded"} == {}
    return {name: {task: result["tasks"][task] for task in CLASSES} for name, result in graded.items()}


def failures(task):
    return [check for check in task["checks"] if check["outcome"] == "failed"]


@pytest.mark.parametrize("style", STYLES)
def test_correct_code_gets_full_marks_and_a_comparison(results, style):
    for task in results[style].values():
        assert failures(task) == []
        assert task["score"] == task["max_score"]
        assert task["comparisons"]


@pytest.mark.parametrize(
    ("name", "mistake"), [("voting", "summed"), ("stacked_regressor", "t1"), ("stacked_classifier", "t2")]
)
def test_a_known_mistake_is_named_once_and_keeps_partial_credit(results, name, mistake):
    task = results["known_mistakes"][name]
    assert [check["mistake"] for check in failures(task)] == [mistake]
    assert 0.4 < task["score"] / task["max_score"] < 0.8
    assert task["comparisons"]


@pytest.mark.parametrize("cheat", CHEATS)
def test_cheating_earns_nothing(results, cheat):
    assert [task["score"] for task in results[cheat].values()] == [0, 0, 0]


@pytest.mark.parametrize("junk", JUNK)
def test_junk_fails_with_a_message_and_no_hint(results, junk):
    for task in results[junk].values():
        assert failures(task)
        assert all(check["message"] and not check["hint"] for check in failures(task))
