"""The data and learners on which the four classes are tried. Each case is built once for a whole class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from scipy.optimize import brentq
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from solutions.adaboost.replay import tally, wins
from solutions.adaboost.runs import Case
from solutions.adaboost.training import says_tell_rules_apart
from solutions.shared.data import Data, blobs, digits, lecture_sine, skewed_wave

# The says are so unequal that no plain vote or median mimics them. The fifth learner leaves the weights all but
# unchanged, so a generator that is restarted every round shows in the sixth draw.
_SAMPLED_ERRORS = (0.1, 0.2, 0.38, 0.33, 0.498, 0.4)


@dataclass(frozen=True)
class Cases:
    # Its learners see part of the features, so no other model predicts as they do.
    gate: Case
    main: Case
    # Scripted, so that it gives the same model whatever seeds the learners get.
    refit: Case
    perfect: tuple[Case, Case]
    useless_second: Case
    useless_first: Case
    public: Case
    # scikit-learn's predictions on the public case: a row for each round of a classifier, or one curve.
    library: np.ndarray


def for_weights(seed: int, labels: tuple[int, ...]) -> Cases:
    main = next(filter(_is_telling, (_blob_case(draw, labels) for draw in _seeds_from(seed))))
    public = Case(_two_digits(seed) if len(labels) == 2 else digits(seed, 250, 150), rounds=8, depth=1)
    return _cases(seed, main, public, learning_rate=1.0)


def for_resampling(seed: int) -> Cases:
    main = _sampled_case(seed, _larger_class_first(blobs(seed, (-1, 1), 300, 0, 2)))
    return _cases(seed, main, Case(_two_digits(seed), rounds=8, depth=1))


def for_regression(seed: int) -> Cases:
    wave = skewed_wave(seed, 300, 0)
    # Evenly spaced, because a tree cannot part two rows that all but coincide.
    spaced = replace(wave, X=wave.X.argsort(axis=0).argsort(axis=0) / 60)
    return _cases(seed, _sampled_case(seed, spaced), Case(lecture_sine(), rounds=10, depth=5))


def relabelled(case: Case) -> Case:
    """The first rounds of the same case, with labels that are neither signs nor indices."""
    names = np.array([3, 7, 8, 12])

    def rename(labels: np.ndarray) -> np.ndarray:
        return np.asarray(names[np.searchsorted(case.labels, labels)])

    data = replace(case.data, y=rename(case.data.y), y_new=rename(case.data.y_new))
    return replace(case, data=data, rounds=3, script=None if case.script is None else rename(case.script))


def _cases(seed: int, main: Case, public: Case, **arguments: float) -> Cases:
    small = replace(main.data, X=main.data.X[::3], y=main.data.y[::3])
    if main.regression:
        gate = Case(public.data, rounds=2, depth=2, blinkered=True)
        regressor = AdaBoostRegressor(DecisionTreeRegressor(max_depth=public.depth), n_estimators=public.rounds)
        library = regressor.set_params(random_state=0).fit(public.data.X, public.data.y).predict(public.data.X_new)
    else:
        pair = _two_digits(seed)
        gate = Case(replace(pair, y=pair.y // 8), rounds=3, depth=1, blinkered=True)
        library = np.array(list(_library(public).staged_predict(public.data.X_new)))
    useless = 1.2 * main.chance

    def scripted(*errors: float, rounds: int = 4) -> Case:
        return replace(_scripted(seed, small, errors), rounds=rounds).given(**arguments)

    return Cases(
        gate=gate.given(**arguments),
        main=main.given(**arguments),
        refit=scripted(0.1, 0.2, rounds=2),
        perfect=(scripted(0.2, 0), scripted(0)),
        useless_second=scripted(0.4, useless, 0.2),
        useless_first=scripted(useless, 0.2),
        public=public.given(**arguments),
        library=library,
    )


def _library(case: Case) -> AdaBoostClassifier:
    model = AdaBoostClassifier(DecisionTreeClassifier(max_depth=case.depth), n_estimators=case.rounds, random_state=0)
    return model.fit(case.data.X, case.data.y)


def _seeds_from(seed: int) -> Iterator[int]:
    """The secret seed, then others to try if its case would not tell the mistakes apart."""
    return count(seed, 2**31)


def _sampled_case(seed: int, data: Data) -> Case:
    return next(filter(says_tell_rules_apart, (_scripted(draw, data, _SAMPLED_ERRORS) for draw in _seeds_from(seed))))


def _blob_case(seed: int, labels: tuple[int, ...]) -> Case:
    rounds, depth = (6, 2) if len(labels) == 2 else (5, 3)
    return Case(blobs(seed, labels, 180, 200), rounds, depth)


def _is_telling(case: Case) -> bool:
    """No round comes near a stop, and the weighted, the equal and the soft vote all give different labels."""
    model, X = _library(case), case.data.X_new
    errors, says, labels = model.estimator_errors_, model.estimator_weights_, case.labels
    if errors.min() < 0.03 or errors.max() > 0.47:
        return False
    votes = np.array([tree.predict(X) for tree in model])
    weighted, equal = tally(votes, says, labels), tally(votes, np.ones(len(says)), labels)
    soft = np.tensordot(says, [tree.predict_proba(X) for tree in model], axes=1)
    # An equal vote often ties, and the tie may go to the first label or to the last.
    leaning = np.arange(len(labels)) / 100
    pairs = [(vote, other) for vote in (equal - leaning, equal + leaning) for other in (weighted, soft)]
    pairs += [(soft, weighted), (soft, equal)]
    return all((~wins(labels[vote.argmax(axis=1)], other, labels)).sum() >= 3 for vote, other in pairs)


def _two_digits(seed: int) -> Data:
    data = digits(seed, 200, 150, classes=(3, 8))
    rows = np.concatenate([np.flatnonzero(data.y == 3), np.flatnonzero(data.y == 8)[:60]])
    return _larger_class_first(replace(data, X=data.X[rows], y=data.y[rows]))


def _larger_class_first(data: Data) -> Data:
    """So that code which only ever draws the first rows still beats chance, and lives to be diagnosed."""
    order = np.argsort(-(data.y[:, None] == data.y).sum(axis=1), kind="stable")
    return replace(data, X=data.X[order], y=data.y[order])


def _scripted(seed: int, data: Data, errors: Sequence[float]) -> Case:
    """A case whose learners have these errors under the right weights, whatever they are fitted on."""
    case = Case(Data(data.X, data.y, data.X, data.y), len(errors))
    generator, size = np.random.default_rng(seed), len(data.y)
    weights, script = np.full(size, 1 / size), []
    for error in errors:
        if not error:
            script.append(data.y)
            break
        if case.regression:
            loss = _graded_losses(generator, weights, error)
            largest = 0.7 if len(script) % 2 else 1.4
            script.append(data.y + largest * loss * generator.choice([-1, 1], size))
        else:
            loss = _misses(generator, weights, error)
            shift = loss.astype(int) * generator.integers(1, case.n_classes, size)
            script.append(case.labels[(np.searchsorted(case.labels, data.y) + shift) % case.n_classes])
        weights = weights * ((case.n_classes - 1) * (1 - error) / error) ** loss
        weights /= weights.sum()
    return replace(case, script=np.array(script))


def _misses(generator: np.random.Generator, weights: np.ndarray, error: float) -> np.ndarray:
    missed = np.zeros(len(weights))
    for row in generator.permutation(len(weights)):
        missed[row] = missed @ weights + weights[row] <= error
    return missed


def _graded_losses(generator: np.random.Generator, weights: np.ndarray, error: float) -> np.ndarray:
    spread = generator.permutation(np.linspace(0, 1, len(weights) + 1)[1:])
    return np.asarray(spread ** brentq(lambda power: weights @ spread**power - error, 0.01, 100))
