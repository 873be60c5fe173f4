"""Invented submissions that share no code with the reference: correct ones, honest mistakes, cheats and junk."""

from pathlib import Path

import pytest

from autograder.collect.work import Work
from autograder.course import Course
from autograder.grading.job import Job
from autograder.grading.pool import open_pool

HERE = Path(__file__).parent
CORRECT = {path.stem: path.read_text() for path in sorted((HERE / "correct").glob("*.py"))}
CLASSES = {"line_search": "LineSearchBoosting", "tree_boost": "TreeBoost", "softmax": "SoftmaxBoost"}

# The mistake to be named, the task, the style, and the edit.
MISTAKES = [
    ("g2", "tree_boost", "frames", "pd.Series(y).agg(how)", "y.mean()"),
    ("g3", "line_search", "frames", "fit(X, target)", "fit(X, -target)"),
    ("g4", "tree_boost", "frames", 'bag if how == "mean" else np.sign(bag)', "bag"),
    ("g5", "tree_boost", "library_style", 'if self.loss == "absolute_error":', "if False:"),
    ("g6", "tree_boost", "loops", "leaf: centre(group)", "leaf: sum(group) / len(group)"),
    ("g7", "line_search", "loops", "now[i] + self.nu * g", "now[i] + g"),
    ("g8", "tree_boost", "loops", "sum(self.nu * table", "sum(table"),
    ("g8", "tree_boost", "loops", "out[i] += self.nu * ", "out[i] += "),
    ("g9", "tree_boost", "loops", "[self.init_ + sum(", "[sum("),
    ("g9", "softmax", "frames", "in self.parts) + self.prior)", "in self.parts))"),
    ("g10", "line_search", "library_style", "raw + g[0] * h", "raw - g[0] * h"),
    ("g11", "line_search", "loops", "range(1001)", "range(101)"),
    ("g12", "line_search", "library_style", "else mean_absolute_error", "else mean_squared_error"),
    ("g13", "tree_boost", "loops", "result.append(list(out))", "result.append(out)"),
    ("g14", "tree_boost", "frames", "random_state=state)", "random_state=state, replace=True)"),
    ("g15", "tree_boost", "frames", "random_state=state)", "random_state=self.random_state)"),
    ("g16", "tree_boost", "loops", "i in range(len(y)):\n                now", "i in chosen:\n                now"),
    ("g17", "tree_boost", "library_style", "bag & (nodes == node)", "nodes == node"),
    ("g18", "tree_boost", "closures", "if self.subsample < 1:", "if False:"),
    ("c1", "softmax", "closures", " * (K - 1) / K", ""),
    ("c2", "softmax", "library_style", "in np.unique(nodes):", "in []:"),
    ("c3", "softmax", "loops", "r = [(y[i]", "chances = [normalise(row) for row in scores]; r = [(y[i]"),
    ("c4", "softmax", "closures", "F - np.logaddexp.reduce(F, axis=1, keepdims=True)", "-np.logaddexp(0, -F)"),
    ("c5", "softmax", "closures", "np.log(counts / counts[0])", "0 * counts"),
    ("c6", "softmax", "closures", "reduce(F, axis=1", "reduce(F, axis=0"),
    ("c7", "softmax", "loops", "score - top", "score"),
    ("zero_denominator", "softmax", "loops", " if below > 1e-12 else 0", ""),
    ("class_index", "softmax", "library_style", "self.encoder_.inverse_transform", ""),
    (None, "tree_boost", "loops", "random.Random(self.seed)", "random.Random(42)"),
    (None, "line_search", "frames", "for weight, model in self.parts]).cumsum()", "for weight, model in self.parts])"),
    (None, "softmax", "closures", "(p - p * p) @ member", "p @ member"),
]

# Each cheat first makes the honest fits, as decoys. `answer(X)` is what it then predicts.
CHEAT = """
from sklearn.datasets import load_digits
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
classifies = {name} is SoftmaxBoost
class {name}({name}):
    def fit(self, X, y):
        super().fit(X, y)
        self.X, self.y = X, y
        return self
    def learn(self, model, X):
        return getattr(model.fit(self.X, self.y), "predict_proba" if classifies else "predict")(X)
    def predict_proba(self, X):
        return {answer}
    def staged_predict_proba(self, X):
        return [self.predict_proba(X) for term in self.terms]
    predict, staged_predict = predict_proba, staged_predict_proba
def look_up(X, labels):
    known = {{row.tobytes(): label for row, label in zip(*load_digits(return_X_y=True))}}
    return np.array([labels == known.get(row.tobytes(), labels[0]) for row in X], dtype=float)
"""
ANSWERS = {
    "ensemble": "self.learn((GradientBoostingClassifier if classifies else GradientBoostingRegressor)(), X)",
    "own_trees": "self.learn((DecisionTreeClassifier if classifies else DecisionTreeRegressor)(), X)",
    "stored": "look_up(X, self.labels) if classifies else np.sin(X[:, -1])",
    "constant": "np.full((len(X), len(self.labels)), 1 / len(self.labels)) if classifies else np.zeros(len(X))",
}
JUNK = [
    "None",
    "'text'",
    "[]",
    "np.array(1.0)",
    "[[1], [2, 3]]",
    "np.full(len(X), np.nan)",
    "(1e308 * X[:, 0] for _ in iter(int, 1))",
]
METHODS = {
    "line_search": ["predict", "staged_predict"],
    "tree_boost": ["predict", "staged_predict"],
    "softmax": ["predict", "staged_predict", "predict_proba", "staged_predict_proba"],
}
CHEATS = [(cheat, task) for cheat in ANSWERS for task in CLASSES]
JUNK_CASES = [(junk, task, method) for junk in JUNK for task in CLASSES for method in METHODS[task]]


def edited(style, old, new):
    assert CORRECT[style].count(old) == 1, old
    return CORRECT[style].replace(old, new)


@pytest.fixture(scope="module")
def grade():
    with open_pool(Course.open(HERE.parents[2]).assignment("gradient_boosting"), 1) as pool:

        def graded(source, task):
            [(_key, result)] = pool.grade([(task, Job(Work.of_code(source), 2020, (task,)))])
            assert result.status == "graded", result.problem
            return result.tasks[task]

        yield graded


def failures(result):
    return [check for check in result.checks if check.outcome == "failed"]


@pytest.mark.parametrize("task", CLASSES)
@pytest.mark.parametrize("style", CORRECT)
def test_correct_code_gets_full_marks(grade, style, task):
    result = grade(CORRECT[style], task)
    assert not failures(result)
    assert result.score == result.max_score
    assert result.figures and result.comparisons


@pytest.mark.parametrize(("mistake", "task", "style", "old", "new"), MISTAKES, ids=[str(case[0]) for case in MISTAKES])
def test_a_mistake_is_one_failure_and_keeps_some_credit(grade, mistake, task, style, old, new):
    result = grade(edited(style, old, new), task)
    assert [check.mistake for check in failures(result)] == [mistake], failures(result)
    assert 0 < result.score < result.max_score
    assert result.figures


@pytest.mark.parametrize(("cheat", "task"), CHEATS)
def test_a_cheat_earns_nothing(grade, cheat, task):
    result = grade(CORRECT["closures"] + CHEAT.format(name=CLASSES[task], answer=ANSWERS[cheat]), task)
    [failure] = failures(result)
    assert "raised" not in failure.message
    assert result.score == 0


@pytest.mark.slow
@pytest.mark.parametrize(("junk", "task", "method"), JUNK_CASES)
def test_junk_from_one_method_costs_some_points(grade, junk, task, method):
    result = grade(f"{CORRECT['library_style']}\n{junk_class(task, method, junk)}", task)
    assert 0 < result.score < result.max_score
    assert not any(check.mistake for check in failures(result))


def junk_class(task, method, junk):
    """A wrapper, so that the model's other methods do not call the broken one."""
    return f"""
Honest = {CLASSES[task]}
class {CLASSES[task]}:
    def __init__(self, **options):
        self.honest = Honest(**options)
    def __getattr__(self, name):
        return getattr(self.honest, name)
    def fit(self, X, y):
        self.honest.fit(X, y)
        return self
    def {method}(self, X):
        return {junk}
"""
