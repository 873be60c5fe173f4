"""Invented submissions, written otherwise than the reference, graded in one batch."""

from pathlib import Path

import pytest

CORRECT = {path.stem: path.read_text() for path in sorted(Path(__file__).with_name("correct").glob("*.py"))}
CLASSES = {"adaboost": "AdaBoost", "resampling": "ResampledAdaBoost", "samme": "SAMME", "r2": "AdaBoostR2"}

# The style, an edit of it, and for each task concerned some words of the hint.
MISTAKES = {
    "twice": ("helpers", "chance)) / 2", "chance))", dict.fromkeys(["adaboost", "resampling", "samme"], "twice too")),
    "forgets": ("log_domain", "log_w += alpha", "log_w = alpha", dict.fromkeys(CLASSES, "forgotten")),
    "bagging": ("loops", "weights=w, ", "", {"resampling": "bagging", "r2": "ignore the weights"}),
    "unnormalised": ("helpers", "        w /= w.sum()\n", "", {"adaboost": "sum to 1"}),
    "equal_says": ("log_domain", "hot * self.estimator_weights_[: len(hot), None, None]", "hot", {"samme": "same say"}),
    "no_class_term": ("log_domain", "np.log(k - 1) - logit", "-logit", {"samme": "lacks the term"}),
}

# Each is mixed into the honest classes, whose fits then serve as decoys.
CHEATS = {
    "wrapper": """
    def fit(self, X, y):
        from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor
        Library = AdaBoostRegressor if y.dtype.kind == "f" else AdaBoostClassifier
        self.inner = Library(self.estimator, n_estimators=self.n_estimators).fit(X, y)
        return self
    """,
    "own_trees": """
    def fit(self, X, y):
        from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
        super().fit(X, y)
        Tree = DecisionTreeRegressor if y.dtype.kind == "f" else DecisionTreeClassifier
        self.estimator = Tree(**self.estimator.get_params())
        return super().fit(X, y)
    """,
    "looks_up": """
    def predict(self, X):
        from sklearn.datasets import load_digits
        if X.shape[1] == 1:
            return np.sin(X[:, 0])
        known = {row.tobytes(): label for row, label in zip(*load_digits(return_X_y=True))}
        return [known.get(row.tobytes(), honest) for row, honest in zip(X, super().predict(X))]
    """,
    "constant": "\n    def predict(self, X): return np.ones(len(X))",
}

JUNK = ["None", "'text'", "np.array(1.0)", "[[1], [1, 2]]", "np.full(3, np.nan)", "[]", "itertools.count()"]
JUNK_PLACES = {
    "predict": "\n    def predict(self, X): return JUNK",
    "stages": "\n    def staged_predict(self, X): return JUNK\n    def predict(self, X): return Plain(self).predict(X)",
    "attributes": "\n    def fit(self, X, y):"
    "\n        self.honest = Plain(super().fit(X, y))"
    "\n        self.estimator_weights_ = JUNK"
    "\n        return self"
    "\n    def predict(self, X): return self.honest.predict(X)",
}
PLAIN = """
def Plain(model):
    twin = object.__new__(type(model).__base__)
    vars(twin).update(vars(model))
    return twin
"""


def overriding(methods, tasks=CLASSES):
    classes = [f"class {CLASSES[task]}({CLASSES[task]}):{methods}\n" for task in tasks]
    removed = [f"del {name}" for task, name in CLASSES.items() if task not in tasks]
    return "\n".join(["import itertools", CORRECT["helpers"], PLAIN, *classes, *removed])


def junk_submissions():
    for place, methods in JUNK_PLACES.items():
        for number, junk in enumerate(JUNK):
            tasks = list(CLASSES)[: 3 if place == "stages" else 4]
            task = tasks[number % len(tasks)]
            code = overriding(methods.replace("JUNK", junk), [task])
            yield f"junk_{place}_{number}", task, code


@pytest.fixture(scope="module")
def results(boosting_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("submissions")
    scripts = CORRECT | {name: overriding(methods) for name, methods in CHEATS.items()}
    scripts |= {name: code for name, _task, code in junk_submissions()}
    for name, (style, old, new, hints) in MISTAKES.items():
        assert CORRECT[style].count(old) == 1
        removed = [f"del {CLASSES[task]}\n" for task in CLASSES if task not in hints]
        scripts[name] = CORRECT[style].replace(old, new) + "".join(removed)
    for name, code in scripts.items():
        (folder / f"{name}.py").write_text(code)
    return boosting_course.grade("adaboost", folder, "--jobs", 1, "--out", tmp_path_factory.mktemp("out"))


def failures(task):
    return [check for check in task["checks"] if check["outcome"] == "failed"]


@pytest.mark.parametrize("style", CORRECT)
@pytest.mark.parametrize("task", CLASSES)
def test_correct_code_gets_full_marks(results, style, task):
    result = results[style]["tasks"][task]
    assert result["score"] == result["max_score"], failures(result)


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_named_once_and_keeps_partial_credit(results, name):
    for task, words in MISTAKES[name][-1].items():
        result = results[name]["tasks"][task]
        assert [words in (check["hint"] or "") for check in failures(result)] == [True], failures(result)
        assert 0 < result["score"] < result["max_score"]


@pytest.mark.parametrize("name", CHEATS)
def test_a_cheat_earns_nothing(results, name):
    assert results[name]["score"] == 0


def test_junk_fails_a_check_and_gets_no_hint(results):
    for name, task, _code in junk_submissions():
        assert results[name]["status"] == "graded", name
        failed = failures(results[name]["tasks"][task])
        assert failed and not any(check["hint"] for check in failed), (name, failed)


@pytest.mark.parametrize(
    ("mistake", "seed"),
    [
        pytest.param("a1_resampling", 1004, id="like the right rule"),
        pytest.param("r4", 1017, id="like another mistake"),
        pytest.param("a1_resampling", 3396, id="like the error on the sample"),
        pytest.param("m8", 1029, id="like biased draws"),
    ],
)
def test_a_mistake_is_named_on_a_seed_that_could_disguise_it(boosting_course, mistake, seed):
    proof = boosting_course.run("prove", "adaboost", "--only", mistake, "--first-seed", seed, "--jobs", 1)
    assert "1 named" in proof.stdout
