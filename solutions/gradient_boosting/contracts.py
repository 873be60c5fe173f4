"""What all three classes must do, whatever their loss."""

from dataclasses import replace

import numpy as np

from autograder.checks import Suspects, Wrong, _, fail
from solutions.gradient_boosting.replay import Replayer
from solutions.gradient_boosting.runs import Attempt, Run
from solutions.shared.trees import leaves
from solutions.shared.verdicts import close, worst_gap


def assert_uses_the_given_learner(run: Run) -> None:
    """Right or wrong, a model made of the recorded trees can tell two rows apart only where one of those trees does."""
    outputs = [attempt.get() for attempt in (run.final,) if attempt] + ([run.stages.get()[-1]] if run.stages else [])
    suspects = {
        "z2": lambda: run.training["other_trees"] and not _ignores_training(run),
        "z3": lambda: _ignores_training(run),
    }
    if not run.fits:
        fail(_("`fit` never fitted a copy of the `estimator` that it was given."), suspects)
    if not outputs:
        if _ignores_training(run):
            fail(_("The predictions do not come from the fitted copies of `estimator`."), suspects)
        run.final.get()
    assert all(fit["y"].size == len(fit["X"]) for fit in run.training["fits"]), _(
        "Each learner should be fitted to one target a row."
    )
    paths = np.column_stack([leaves(fit["tree"], run.rows) for fit in run.training["fits"]])
    _paths, first, group = np.unique(paths, axis=0, return_index=True, return_inverse=True)
    if not all(np.allclose(values, values[first[group.ravel()]], atol=1e-9) for values in outputs):
        fail(_("The predictions do not come from the fitted copies of `estimator`."), suspects)
    if not any(np.ptp(values, axis=0).any() for values in outputs):
        fail(_("The model predicts the same for every row, so its learners have no effect."), suspects)


def _ignores_training(run: Run) -> bool:
    """Whether the model gives the same varied answers after learning other targets."""
    data = run.setting.data
    other = replace(run.setting, data=replace(data, y=np.sort(data.y)))
    pair = Attempt(lambda: (run.returned(run.method), Run(run.student, other).returned(run.method)))
    if not pair:
        return False
    answers, other_answers = pair.get()
    varied = answers.ndim > 0 and bool((answers != answers[:1]).any())
    return varied and np.array_equal(answers, other_answers)


def assert_one_stage_a_round(run: Run, replay: Replayer) -> None:
    wanted = run.rounds * run.learners_per_round
    assert len(run.fits) == wanted, _("{rounds} rounds should fit {expected} learners, and fitted {observed}.").format(
        rounds=run.rounds, expected=wanted, observed=len(run.fits)
    )
    stages, final = run.stages.get(), run.final.get()
    assert len(stages) == run.rounds, _(
        "`staged_{method}` gave {observed} stages for {rounds} rounds. Yield once after each round, and not before."
    ).format(method=run.method, observed=len(stages), rounds=run.rounds)
    if run.stages_share_an_array:
        raise Wrong(_("In `list(staged_{method}(X))`, every stage equals the last.").format(method=run.method), "g13")
    if not close(final, stages[-1]):
        message = _("`{method}` should equal the last stage of `staged_{method}`: {gap}.")
        fail(message.format(method=run.method, gap=worst_gap(final, stages[-1])), _omissions(run, replay))


def _omissions(run: Run, replay: Replayer) -> Suspects:
    """If either the staged or the final prediction is right, what the other may have left out."""
    for history, other in zip(run.histories, [run.final.get(), run.stages.get()[-1]], strict=False):
        if not (sound := replay(run, history)).find_faults():
            right, wrong = history[-1], other
            break
    else:
        return {}
    return {"g8": lambda: close(sound.with_rate(wrong), right), "g9": lambda: close(sound.with_start(wrong), right)}


def assert_forgets(fresh: Run, refitted: Run) -> None:
    if not close(refitted.last, fresh.last):
        message = _("A model that was first fitted on other data should predict like a new one: {gap}.")
        fail(
            message.format(gap=worst_gap(refitted.last, fresh.last)),
            {"z4": lambda: refitted.stages and len(refitted.stages.get()) == 2 * fresh.rounds},
        )
