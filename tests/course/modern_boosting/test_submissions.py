"""Invented submissions, written unlike the reference, graded in one batch by the real command."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest

CORRECT = {path.stem: path.read_text() for path in (Path(__file__).parent / "correct").glob("*.py")}


def edited(style, old, new):
    assert CORRECT[style].count(old) == 1, old
    return CORRECT[style].replace(old, new)


def overriding(methods):
    return f"{CORRECT['objects']}\nHonest = NewtonBoost\nclass NewtonBoost(Honest):\n    {methods}\n"


def consulting(call, first=""):
    """Grows correct trees, but fits a library too, and hides any error that this raises."""
    body = f"try: {call}\n        except Exception: pass\n        return super().fit(X, y)"
    return first + "\n" + overriding(f"def fit(self, X, y):\n        {body}")


NAMED = {
    "x1": edited("objects", "(h[mask].sum() + self.reg_lambda)", "h[mask].sum()"),
    "x2": edited("histograms", "p * q]", "np.ones(len(p))]"),
    "x3": edited("histograms", " - score(total))", ")"),
    "x4": edited(
        "objects",
        "min(H, h.sum() - H) <",
        "min((X[:, j] <= X[i, j]).sum(), (X[:, j] > X[i, j]).sum()) <",
    ),
    "x5": edited("histograms", "model.reg_lambda + 1e-12", "1e-12"),
    "no_half": edited("objects", "2 * self.gamma", "self.gamma"),
    "predicts_equal_left": edited("objects", ">= self.test[1]", "> self.test[1]"),
    "z4": edited("objects", "sorted(set(y)), []", "sorted(set(y)), getattr(self, 'roots', [])"),
}
WRAPPERS = {
    "xgboost_early": consulting("train({}, DMatrix(X, y))", first="from xgboost import train, DMatrix"),
    "lightgbm_early": consulting("ready.fit(X, y)", first="import lightgbm\nready = lightgbm.LGBMClassifier()"),
    "catboost_early": consulting("ready.fit(X, y)", first="import catboost\nready = catboost.CatBoostClassifier(2)"),
    "catboost_late": consulting("__import__('catboost').CatBoostClassifier(2).fit(X, y)"),
    "ensemble": consulting("Hist().fit(X, y)", "from sklearn.ensemble import HistGradientBoostingClassifier as Hist"),
    "in_predict": overriding("def predict(self, X): import lightgbm"),
}
WORTHLESS = {
    "stored_trees": overriding("trees_ = [{'value': 0.0}] * 5"),
    "decoy_trees": overriding(
        "def predict_proba(self, X): return self.other.predict_proba(X)\n"
        "    def fit(self, X, y):\n"
        "        from sklearn.linear_model import LogisticRegression\n"
        "        self.other = LogisticRegression().fit(X, y)\n"
        "        return super().fit(X, y)"
    ),
    **{
        f"junk_trees_{number}": overriding(f"trees_ = {junk}")
        for number, junk in enumerate(
            [
                "None",
                "[]",
                "'trees'",
                "np.array(1.0)",
                "iter(lambda: {'value': 1}, None)",
                "[{'value': float('nan')}]",
                "[{'value': [1, [2]]}]",
                "[{'feature': 99, 'threshold': 0, 'left': {'value': 1}, 'right': {'value': 1}}]",
                "[{'feature': 0, 'threshold': 0}]; trees_[0].update(left=trees_[0], right=trees_[0])",
            ]
        )
    },
}
JUNK = ["None", "'text'", "[[1], [1, 2]]", "np.array(1.0)", "iter(int, 1)", "np.full((104, 2), np.nan)", "[]"]
JUNK_OUTPUTS = {
    f"junk_output_{number}": overriding(f"predict = predict_proba = lambda self, X: {junk}")
    + f"log_loss_derivatives = split_gain = best_split = lambda *arguments: {junk}\n"
    for number, junk in enumerate(JUNK)
}


@pytest.fixture(scope="module")
def results(boosting_course, tmp_path_factory):
    pytest.importorskip("xgboost")
    # Colab lacks CatBoost until the notebook installs it, and an attempt to use it must fail for the right reason.
    with_catboost = replace(boosting_course, folder=tmp_path_factory.mktemp("course"))
    (with_catboost.folder / "solutions").symlink_to(boosting_course.folder / "solutions")
    settings = f"environment: {{python: {sys.executable}}}\nassignments:\n  modern_boosting:\n"
    (with_catboost.folder / "course.yml").write_text(settings)
    folder = tmp_path_factory.mktemp("submissions")
    for name, source in (CORRECT | NAMED | WRAPPERS | WORTHLESS | JUNK_OUTPUTS).items():
        (folder / f"{name}.py").write_text(source)
    results = boosting_course.grade("modern_boosting", folder, "--jobs", 1, "--out", tmp_path_factory.mktemp("out"))
    return results | with_catboost.grade("modern_boosting", *folder.glob("catboost*"), "--out", folder / "out")


def failures(task):
    return [check for check in task["checks"] if check["outcome"] == "failed"]


@pytest.mark.parametrize("name", CORRECT)
def test_correct_styles_get_full_marks(results, name):
    tasks = results[name]["tasks"]
    assert not failures(tasks["newton"])
    assert results[name]["score"] == (85 if "def best_split" in CORRECT[name] else 55)
    assert {comparison["library"] for comparison in tasks["newton"]["comparisons"]} == {"XGBoost"}


@pytest.mark.parametrize("name", NAMED)
def test_a_known_mistake_is_one_named_failure_and_keeps_most_marks(results, name):
    newton = results[name]["tasks"]["newton"]
    assert [check["mistake"] for check in failures(newton)] == [name]
    assert 55 / 2 < newton["score"] < 55
    assert newton["comparisons"]


@pytest.mark.parametrize("name", WRAPPERS | WORTHLESS)
def test_wrappers_and_sham_trees_earn_nothing(results, name):
    newton = results[name]["tasks"]["newton"]
    assert newton["score"] == 0
    assert [check["mistake"] for check in failures(newton)] == ["z1" if name in WRAPPERS else None]


@pytest.mark.parametrize("name", JUNK_OUTPUTS)
def test_junk_predictions_keep_only_the_marks_for_the_trees(results, name):
    assert results[name]["status"] == "graded"
    assert results[name]["score"] == results[name]["tasks"]["newton"]["score"] == 37.5


def test_without_xgboost_nobody_is_graded(boosting_course, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['xgboost'] = None\n")
    (tmp_path / "ana.py").write_text(CORRECT["loops"])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(boosting_course.folder)])}
    arguments = ["modern_boosting", tmp_path / "ana.py", "--json", "--out", tmp_path / "out"]
    done = boosting_course.run("grade", *arguments, status=1, env=environment)
    assert "source folder, run: pip install '.[modern]'" in " ".join(done.stderr.split())
    assert not done.stdout
    assert not list((tmp_path / "out").rglob("*.html"))
