# %% [markdown]
# # AdaBoost
#
# A tree with a single split, a *stump*, is a poor classifier. In this lab you will turn many of them into a good one,
# by making each stump concentrate on the rows that the earlier ones got wrong. You will write AdaBoost for two
# classes, first with weights and then by resampling, and extend it to many classes and to regression.
#
# The topics and the sine experiment come from the lecture *Boosting* by Julián D. Arias Londoño (Universidad de
# Antioquia, 2020). Section 2 departs from the lecture's formulas in two places, and shows why. The digits are the UCI
# handwritten digits of E. Alpaydin and C. Kaynak, as shipped with scikit-learn.

# %% tags=["setup"]
import math
from copy import deepcopy

import matplotlib.pyplot as plt
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.datasets import load_digits, make_moons
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def load_sine():
    """The lecture's 80 points of a sine. Every fifth one is noisy."""
    noise = np.random.RandomState(1)
    inputs = np.sort(5 * noise.rand(80, 1), axis=0)
    targets = np.sin(inputs[:, 0])
    targets[::5] += 3 * (0.5 - noise.rand(16))
    return inputs, targets


def split_digits():
    """X_train, X_test, y_train, y_test: 70% and 30% of the 8 × 8 images of digits."""
    return train_test_split(*load_digits(return_X_y=True), test_size=0.3, random_state=0)


def accuracies(model, X, y):
    """The accuracy of a fitted model after each of its rounds."""
    return [np.mean(np.asarray(stage) == y) for stage in model.staged_predict(X)]


def draw_curves(curves, title, y_label):
    """Draw each named curve against the number of rounds."""
    for style, (name, curve) in zip(["-", "--", "-.", ":"], curves.items(), strict=False):
        plt.plot(range(1, len(curve) + 1), curve, style, label=name)
    plt.gca().set(title=title, xlabel=_("Rounds"), ylabel=y_label)
    plt.legend()
    plt.show()


# %% [markdown]
# ## 1. Bagging and boosting
#
# Both methods combine many learners. **Bagging** fits them *in parallel*, each on its own random sample, and averages
# them. That reduces variance, but a fault that all the learners share stays in the average. **Boosting** fits them
# *in sequence*, each on what the earlier ones still get wrong, so it can reduce bias as well. The price is that it
# can end up fitting noise, unless something restrains it.
#
# Here are one stump and scikit-learn's two ensembles of 100 stumps, on two interlocking half-moons.

# %%
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor, BaggingClassifier

X_moons, y_moons = make_moons(200, noise=0.2, random_state=0)
y_moons = 2 * y_moons - 1
stump = DecisionTreeClassifier(max_depth=1, random_state=0)


def draw_moons(axes, model, title, sizes=20):
    """Draw the model's regions and the points, with a ring round each miss."""
    across, up = np.meshgrid(np.linspace(-1.6, 2.6, 150), np.linspace(-1.2, 1.7, 150))
    regions = np.reshape(model.predict(np.c_[across.ravel(), up.ravel()]), across.shape)
    axes.contourf(across, up, regions, levels=[-2, 0, 2], colors=["tab:blue", "tab:orange"], alpha=0.15)
    sizes = sizes * np.ones(len(y_moons))
    for label, marker in [(-1, "o"), (1, "^")]:
        axes.scatter(*X_moons[y_moons == label].T, s=sizes[y_moons == label], marker=marker, label=f"y = {label:+}")
    wrong = model.predict(X_moons) != y_moons
    axes.scatter(*X_moons[wrong].T, s=sizes[wrong] + 60, facecolors="none", edgecolors="black", label=_("Missed"))
    axes.set(title=_("{title}: {count} missed").format(title=title, count=wrong.sum()), xlabel="$x_1$", ylabel="$x_2$")
    axes.legend(loc="upper right")


contenders = {
    _("One stump"): clone(stump),
    "Bagging": BaggingClassifier(stump, n_estimators=100, random_state=0),
    "Boosting": AdaBoostClassifier(stump, n_estimators=100, random_state=0),
}
figure, panels = plt.subplots(1, 3, figsize=(14, 4), layout="constrained")
for panel, (name, contender) in zip(panels, contenders.items(), strict=True):
    draw_moons(panel, contender.fit(X_moons, y_moons), name)
plt.show()

# %% Bagging against boosting [markdown] question="bagging" points=3
# Both ensembles hold 100 stumps. Why does bagging look so much like a single stump, while boosting follows the moons?
# Use the words *bias* and *variance*. Which of the two could be trained on 100 computers at once?
# BEGIN SOLUTION
# A stump fails through bias: one straight cut cannot follow the moons. Bagged stumps see similar samples and make
# nearly the same cut, so their average lowers variance and keeps the bias. Each boosted stump is sent to the points
# still missed and cuts elsewhere, so the sum lowers the bias. Only bagging runs in parallel, because each boosting
# round needs the result of the one before.
# END SOLUTION

# %% [markdown]
# ## 2. One round
#
# How is a learner told where to look? Through a weight for each row. Below we fit a stump, make its misses five times
# heavier by hand, and fit another. The size of a point shows its weight.

# %%
first_stump = clone(stump).fit(X_moons, y_moons)
by_hand = np.where(first_stump.predict(X_moons) == y_moons, 1, 5)
second_stump = clone(stump).fit(X_moons, y_moons, sample_weight=by_hand)

figure, panels = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
draw_moons(panels[0], first_stump, _("Equal weights"))
draw_moons(panels[1], second_stump, _("Heavier misses"), sizes=15 * by_hand)
plt.show()

# %% [markdown]
# The second stump cuts elsewhere. It misses more points, but mostly other ones, which makes it worth adding.
#
# AdaBoost replaces our arbitrary five with a factor that depends on how good the learner was. Let the labels $y_i$
# and the predictions $f(x_i)$ be $-1$ or $+1$, and let the weights $w_i$ sum to 1. Then
#
# $$e = \sum_{i:\, f(x_i) \ne y_i} w_i, \qquad \alpha = \frac12 \ln\frac{1-e}{e}, \qquad
# w_i \leftarrow \frac{w_i \exp(-\alpha\, y_i f(x_i))}{Z},$$
#
# where $Z$ is the number that makes the new weights sum to 1. The product $y_i f(x_i)$ is $+1$ for a hit and $-1$ for
# a miss, so hits get lighter and misses heavier.
#
# **Two departures from the lecture.** Its $\alpha$ has no $\frac12$, and its update has no $Z$. Without the $\frac12$
# this update is twice too strong, as you will see below. Without $Z$ the weights no longer sum to 1, so $e$ stops
# being a fraction. Many books, and scikit-learn, do leave out the $\frac12$, but they multiply *only the misses*, by
# $\exp(\alpha)$. After normalising, that gives the same weights as ours.


# %% One round of reweighting task="reweight" points=6
def reweight(weights, y, predicted):
    """One round of AdaBoost, by the three formulas above.

    weights: shape (N,), positive, summing to 1. Do not change this array.
    y, predicted: shape (N,), each entry -1 or +1, with at least one hit and one miss.
    Returns (error, alpha, new_weights): two numbers, and an array of shape (N,) that sums to 1.
    """
    # BEGIN SOLUTION
    error = weights[predicted != y].sum()
    alpha = 0.5 * np.log((1 - error) / error)
    scaled = weights * np.exp(-alpha * y * predicted)
    return error, alpha, scaled / scaled.sum()
    # END SOLUTION


# %%
with self_check("reweight"):
    result = reweight(np.array([0.2, 0.4, 0.3, 0.1]), np.array([1, 1, -1, -1]), np.array([-1, 1, -1, -1]))
    assert np.isclose(result[0], 0.2), _("The only miss weighs 0.2, so that is the error.")
    assert np.isclose(result[1], 0.6931, atol=1e-3), _("For an error of 0.2, alpha is 0.693.")
    assert np.allclose(result[2], [0.5, 0.25, 0.1875, 0.0625]), _("Expected the weights 0.5, 0.25, 0.1875, 0.0625.")

# %% [markdown]
# What error does the first stump have under the *new* weights? Applying your update's factors twice gives the
# lecture's version, so we can try both.

# %%
with experiment():
    equal = np.full(200, 1 / 200)
    first_guess = first_stump.predict(X_moons)
    once = np.asarray(reweight(equal, y_moons, first_guess)[2])
    twice = once**2 / np.sum(once**2)
    for name, shares in [(_("Before the update"), equal), (_("With the 1/2"), once), (_("Without the 1/2"), twice)]:
        print(f"{name}: {shares[first_guess != y_moons].sum():.3f}")

# %% The factor 1/2 [markdown] question="half" points=3
# What is the first stump's error after each of the two updates? Why is the value with the $\frac12$ the useful one?
# For the other, think of a stump that makes the same cut and predicts the opposite classes.
# BEGIN SOLUTION
# With the 1/2 the error becomes exactly 0.5: the stump is now no better than a coin, so the next learner has to find
# something new. Without it the error becomes 1 - e. The same cut with the classes swapped then has the small error e,
# so the next round can simply undo the last one, and the ensemble makes little or no progress.
# END SOLUTION

# %% [markdown]
# ## 3. AdaBoost
#
# Start with $w_i = 1/N$. In each round $m = 1, \dots, M$, fit a new learner $f_m$ with the current weights, and then
# apply section 2 with a *learning rate* $\nu$ that shortens the step:
#
# $$\alpha_m = \nu \cdot \frac12 \ln\frac{1-e_m}{e_m}, \qquad
# \hat y(x) = \operatorname{sign} \sum_m \alpha_m f_m(x).$$
#
# So $\alpha_m$ has two jobs: it sets the size of the update, and it is the learner's say in the final vote.
#
# **Rules for all four classes of this lab**
#
# - Write the loop yourself, without `sklearn.ensemble`. Using it in other cells, to compare, is fine.
# - Each round fits a new copy of the given learner, such as `clone(self.estimator)`. Predictions come from those
#   copies. Every fit of the given learner counts as a round, so make no extra ones.
# - `fit` starts from scratch every time, leaves `X` and `y` unchanged, and returns `self`.
# - `estimators_` lists the learners that were kept, in order, and `estimator_weights_` has one number for each.
#   Multiplying all those numbers by one positive constant changes no prediction, and is accepted.
# - **A perfect learner** (error 0) would get an infinite say. Keep it, with any finite positive weight, and stop.
# - **A useless learner** (at chance or worse) is dropped, and training stops. If it is the very first, do not leave
#   an empty model: either raise `ValueError`, or stop and predict with that learner alone.
# - Ties may go either way. So may a learner exactly at chance, where rounding decides: keep it or drop it.


# %% AdaBoost with weights task="adaboost" points=25
class AdaBoost:
    """AdaBoost for two classes, by the formulas and rules above. Chance is an error of 1/2.

    The learners get the weights through `sample_weight`. Nothing is drawn at random here, so you may ignore
    `random_state` or use it to seed the learners.
    """

    def __init__(self, estimator, n_estimators=50, learning_rate=1.0, random_state=None):
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state

    def fit(self, X, y):
        """X: shape (N, d). y: shape (N,), with any two integers as labels, such as 3 and 8.

        Sets `estimators_` and `estimator_weights_`, and returns self.
        """
        # BEGIN SOLUTION
        self.classes_ = np.unique(y)
        signs = np.where(y == self.classes_[1], 1, -1)
        weights = np.full(len(y), 1 / len(y))
        self.estimators_, self.estimator_weights_ = [], []
        for _round in range(self.n_estimators):
            learner = clone(self.estimator).fit(X, signs, sample_weight=weights)
            guesses = learner.predict(X)
            error = weights[guesses != signs].sum()
            if error >= 0.5:
                break
            alpha = self.learning_rate * 0.5 * np.log((1 - error) / error) if error > 0 else 1.0
            self.estimators_.append(learner)
            self.estimator_weights_.append(alpha)
            if error == 0:
                break
            weights = weights * np.exp(-alpha * signs * guesses)
            weights /= weights.sum()
        if not self.estimators_:
            raise ValueError("The first learner is no better than chance.")
        return self
        # END SOLUTION

    def staged_predict(self, X):
        """The labels predicted by the first 1, 2, ... kept learners: a list or generator of arrays of shape (n,)."""
        # BEGIN SOLUTION
        score = np.zeros(len(X))
        for learner, alpha in zip(self.estimators_, self.estimator_weights_, strict=True):
            score += alpha * learner.predict(X)
            yield np.where(score > 0, self.classes_[1], self.classes_[0])
        # END SOLUTION

    def predict(self, X):
        """The labels predicted by all the learners, shape (n,). They are the labels of y, not -1 and +1."""
        # BEGIN SOLUTION
        return list(self.staged_predict(X))[-1]
        # END SOLUTION


# %% [markdown]
# The self-check asks whether a digit is 5 or more. With stumps, a correct AdaBoost predicts as scikit-learn's does.

# %%
X_train, X_test, y_train, y_test = split_digits()
high_train, high_test = np.where(y_train >= 5, 9, 4), np.where(y_test >= 5, 9, 4)

with self_check("adaboost"):
    mine = AdaBoost(stump, n_estimators=20, learning_rate=0.8, random_state=0).fit(X_train, high_train)
    theirs = AdaBoostClassifier(stump, n_estimators=20, learning_rate=0.8, random_state=0).fit(X_train, high_train)
    assert mine is not None, _("`fit` should end with `return self`.")
    assert len(mine.estimators_) == len(list(mine.staged_predict(X_test))) == 20, _("Expected 20 learners and stages.")
    assert set(mine.predict(X_test)) == {4, 9}, _("Predictions should use the labels of y.")
    assert np.mean(mine.predict(X_test) == theirs.predict(X_test)) > 0.99, _("scikit-learn predicts other labels.")
    easy = AdaBoost(stump, n_estimators=5, random_state=0).fit(np.array([[0.0], [1.0]]), np.array([4, 9]))
    assert len(easy.estimators_) == 1, _("A perfect learner should be kept, and be the last.")
    assert np.isfinite(easy.estimator_weights_[0]), _("A perfect learner needs a finite weight.")

# %% [markdown]
# Boosting chases whatever is still wrong, including labels that are simply false. Let us flip a fifth of the moons'
# training labels, and measure the accuracy on clean new points, at two learning rates.

# %%
with experiment():
    y_flipped = np.where(np.arange(200) % 5 == 0, -y_moons, y_moons)
    X_clean, y_clean = make_moons(2000, noise=0.2, random_state=1)
    curves = {}
    for rate in [1.0, 0.1]:
        noisy = AdaBoost(DecisionTreeClassifier(max_depth=2, random_state=0), 300, rate, 0).fit(X_moons, y_flipped)
        curves[_("Training, rate {rate}").format(rate=rate)] = accuracies(noisy, X_moons, y_flipped)
        curves[_("Test, rate {rate}").format(rate=rate)] = accuracies(noisy, X_clean, 2 * y_clean - 1)
    draw_curves(curves, _("AdaBoost with 20% of false labels"), _("Accuracy"))

# %% False labels [markdown] question="overfitting" points=3
# Describe the training and test curves at rate 1. Which rows end up with the largest weights? Name two ways to limit
# the damage that the plot supports.
# BEGIN SOLUTION
# Training accuracy climbs past 90%, although only 80% of the labels are true, so false ones are being memorised. Test
# accuracy is best in the first rounds and then falls: overfitting. The flipped rows and their neighbours are missed
# again and again, so they get the largest weights. Stopping early, at a round chosen on validation data, and a smaller
# learning rate both keep the test accuracy higher.
# END SOLUTION

# %% [markdown]
# ## 4. Resampling in place of weights
#
# Some learners have no `sample_weight`. The lecture's other way works for all of them: draw $N$ rows *with
# replacement*, row $i$ with probability $w_i$, and fit the learner on that sample. Heavy rows come up many times, and
# light ones often not at all:

# %%
chances = np.array([0.4, 0.2, 0.1, 0.1, 0.05, 0.05, 0.04, 0.03, 0.02, 0.01])
times_drawn = np.random.default_rng(3).multinomial(10, chances)
plt.bar(np.arange(10) - 0.2, 10 * chances, width=0.4, label=_("Expected: N times the weight"))
plt.bar(np.arange(10) + 0.2, times_drawn, width=0.4, label=_("In one sample"))
plt.gca().set(title=_("Drawing N = 10 rows"), xlabel=_("Row"), ylabel=_("Times drawn"), xticks=range(10))
plt.legend()
plt.show()

# %% [markdown]
# A generator's `multinomial` tells *how often* each row comes up, and its `choice` tells *which* rows do. Use either.
# Only the fit sees the sample: the error $e_m$ and the update still use **all** the training rows and their weights.


# %% AdaBoost by resampling task="resampling" points=14
class ResampledAdaBoost:
    """AdaBoost for two classes with learning rate 1, by the rules of section 3. Chance is an error of 1/2.

    Every round, the first included, fits its learner on a new, independent draw of N rows with replacement.
    The learner does not get the weights as well. The draws depend on `random_state`: the same integer gives the same
    draws on every `fit`, and another integer gives others.
    """

    def __init__(self, estimator, n_estimators=50, random_state=None):
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.random_state = random_state

    def fit(self, X, y):
        """X: shape (N, d). y: shape (N,), with any two integers as labels, such as 3 and 8.

        Sets `estimators_` and `estimator_weights_`, and returns self.
        """
        # BEGIN SOLUTION
        generator = np.random.default_rng(self.random_state)
        self.classes_ = np.unique(y)
        signs = np.where(y == self.classes_[1], 1, -1)
        weights = np.full(len(y), 1 / len(y))
        self.estimators_, self.estimator_weights_ = [], []
        for _round in range(self.n_estimators):
            rows = np.repeat(np.arange(len(y)), generator.multinomial(len(y), weights))
            learner = clone(self.estimator).fit(X[rows], signs[rows])
            guesses = learner.predict(X)
            error = weights[guesses != signs].sum()
            if error >= 0.5:
                break
            alpha = 0.5 * np.log((1 - error) / error) if error > 0 else 1.0
            self.estimators_.append(learner)
            self.estimator_weights_.append(alpha)
            if error == 0:
                break
            weights = weights * np.exp(-alpha * signs * guesses)
            weights /= weights.sum()
        if not self.estimators_:
            raise ValueError("The first learner is no better than chance.")
        return self
        # END SOLUTION

    def staged_predict(self, X):
        """The labels predicted by the first 1, 2, ... kept learners: a list or generator of arrays of shape (n,)."""
        # BEGIN SOLUTION
        score = np.zeros(len(X))
        for learner, alpha in zip(self.estimators_, self.estimator_weights_, strict=True):
            score += alpha * learner.predict(X)
            yield np.where(score > 0, self.classes_[1], self.classes_[0])
        # END SOLUTION

    def predict(self, X):
        """The labels predicted by all the learners, shape (n,). They are the labels of y, not -1 and +1."""
        # BEGIN SOLUTION
        return list(self.staged_predict(X))[-1]
        # END SOLUTION


# %%
with self_check("resampling"):
    runs = [ResampledAdaBoost(stump, 40, random_state=seed).fit(X_train, high_train) for seed in (0, 0, 1)]
    assert runs[0] is not None, _("`fit` should end with `return self`.")
    says = [list(run.estimator_weights_) for run in runs]
    assert says[0] == says[1], _("The same `random_state` should give the same model.")
    assert says[0] != says[2], _("Another `random_state` should give another model.")
    assert max(accuracies(run, X_test, high_test)[-1] for run in runs) > 0.78, _("Expected an accuracy above 0.78.")

# %%
with experiment():
    curves = {_("Weights"): accuracies(AdaBoost(stump, 100, 1.0, 0).fit(X_train, high_train), X_test, high_test)}
    for seed in range(3):
        drawn = ResampledAdaBoost(stump, 100, random_state=seed).fit(X_train, high_train)
        curves[_("Resampling, seed {seed}").format(seed=seed)] = accuracies(drawn, X_test, high_test)
    draw_curves(curves, _("Is the digit 5 or more?"), _("Test accuracy"))

# %% Weights or samples [markdown] question="sampling" points=2
# Compare the two ways of using the weights. Why do the resampled curves differ from one another, and when would you
# have to resample?
# BEGIN SOLUTION
# Both rise to a similar accuracy, because a row's expected count is proportional to its weight. A sample is only a
# random approximation of the weights, so each seed gives other stumps and another curve, which ends early if one of
# them is no better than chance. Resampling is needed when the learner takes no weights, such as k nearest neighbours.
# END SOLUTION

# %% [markdown]
# ## 5. Many classes: SAMME
#
# A stump has two leaves, so of ten digits it can name only two. Its error is far above $\frac12$, where AdaBoost
# gives up. Yet it beats guessing, which among $K$ classes has an error of $1 - 1/K$:

# %%
errors = np.linspace(0.02, 0.98, 200)
for classes in [2, 3, 10]:
    plt.plot(errors, np.log((classes - 1) * (1 / errors - 1)), label=f"K = {classes}")
stump_error = 1 - clone(stump).fit(X_train, y_train).score(X_train, y_train)
plt.axvline(stump_error, color="black", linestyle=":", label=_("A stump on the ten digits"))
plt.axhline(0, color="grey", linewidth=0.8)
plt.gca().set(title=_("A learner's say is positive while it beats chance"), xlabel=_("Error"), ylabel=r"$\alpha$")
plt.legend()
plt.show()

# %% [markdown]
# The lecture stops at two classes. SAMME (Zhu, Zou, Rosset and Hastie, 2009) adds one term to $\alpha$, which moves
# its zero to the error of guessing. Labels have no sign now, so only the misses are multiplied, and there is no
# $\frac12$. With $[\cdot]$ equal to 1 when true and 0 when false:
#
# $$\alpha_m = \nu \left( \ln\frac{1-e_m}{e_m} + \ln(K-1) \right), \qquad
# w_i \leftarrow \frac{w_i \exp(\alpha_m\, [f_m(x_i) \ne y_i])}{Z},$$
#
# $$\hat y(x) = \arg\max_k \sum_m \alpha_m\, [f_m(x) = k].$$


# %% SAMME task="samme" points=17
class SAMME:
    """AdaBoost for K >= 2 classes, by the formulas above and the rules of section 3. Chance is an error of 1 - 1/K.

    The learners get the weights through `sample_weight`, and vote with `predict`, not with probabilities.
    You may ignore `random_state` or use it to seed the learners.
    """

    def __init__(self, estimator, n_estimators=50, learning_rate=1.0, random_state=None):
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state

    def fit(self, X, y):
        """X: shape (N, d). y: shape (N,), with any K integers as labels, not always 0 to K - 1.

        Sets `estimators_` and `estimator_weights_`, and returns self.
        """
        # BEGIN SOLUTION
        self.classes_ = np.unique(y)
        n_classes = len(self.classes_)
        weights = np.full(len(y), 1 / len(y))
        self.estimators_, self.estimator_weights_ = [], []
        for _round in range(self.n_estimators):
            learner = clone(self.estimator).fit(X, y, sample_weight=weights)
            missed = learner.predict(X) != y
            error = weights[missed].sum()
            if error >= 1 - 1 / n_classes:
                break
            alpha = self.learning_rate * (np.log((1 - error) / error) + np.log(n_classes - 1)) if error > 0 else 1.0
            self.estimators_.append(learner)
            self.estimator_weights_.append(alpha)
            if error == 0:
                break
            weights = weights * np.exp(alpha * missed)
            weights /= weights.sum()
        if not self.estimators_:
            raise ValueError("The first learner is no better than chance.")
        return self
        # END SOLUTION

    def staged_predict(self, X):
        """The labels predicted by the first 1, 2, ... kept learners: a list or generator of arrays of shape (n,)."""
        # BEGIN SOLUTION
        votes = np.zeros((len(X), len(self.classes_)))
        for learner, alpha in zip(self.estimators_, self.estimator_weights_, strict=True):
            votes += alpha * (learner.predict(X)[:, None] == self.classes_)
            yield self.classes_[votes.argmax(axis=1)]
        # END SOLUTION

    def predict(self, X):
        """The labels predicted by all the learners, shape (n,). They are the labels of y, not their positions."""
        # BEGIN SOLUTION
        return list(self.staged_predict(X))[-1]
        # END SOLUTION


# %%
with self_check("samme"):
    mine = SAMME(stump, n_estimators=20, learning_rate=0.8, random_state=0).fit(X_train, y_train + 10)
    theirs = AdaBoostClassifier(stump, n_estimators=20, learning_rate=0.8, random_state=0).fit(X_train, y_train + 10)
    assert mine is not None, _("`fit` should end with `return self`.")
    assert len(mine.estimators_) == len(list(mine.staged_predict(X_test))) == 20, _("Expected 20 learners and stages.")
    assert min(mine.predict(X_test)) >= 10, _("Predictions should use the labels of y.")
    assert np.mean(mine.predict(X_test) == theirs.predict(X_test)) > 0.99, _("scikit-learn predicts other labels.")

# %%
with experiment():
    curves = {}
    for depth in [1, 2, 4]:
        boosted = SAMME(DecisionTreeClassifier(max_depth=depth, random_state=0), 100, 1.0, 0).fit(X_train, y_train)
        curves[_("Depth {depth}").format(depth=depth)] = accuracies(boosted, X_test, y_test)
    draw_curves(curves, _("SAMME on the ten digits"), _("Test accuracy"))

# %% How weak may a learner be? [markdown] question="depth" points=2
# One stump gets about a fifth of the digits right. What would happen to it without the term $\ln(K-1)$? What does a
# deeper learner change in the curves?
# BEGIN SOLUTION
# With an error near 0.8, ln((1 - e)/e) is negative, so the stump would vote against its own prediction and its misses
# would lose weight. Adding ln 9 makes its say positive, and 100 stumps get far above one. Deeper trees can name more
# classes and combine pixels, so their curves start higher, rise sooner and end higher.
# END SOLUTION

# %% [markdown]
# ## 6. Regression: AdaBoost.R2
#
# A numeric prediction is not a hit or a miss, and a vote makes no sense. The lecture calls scikit-learn at this point;
# you will write the algorithm behind that call, AdaBoost.R2 (Drucker, 1997).
#
# Start with how it combines the learners. One wild prediction drags a mean along, but not a **weighted median**: sort
# the values, add up their weights in that order, and take the first value at which the sum reaches half the total.

# %%
opinions, trust = np.array([0.8, 0.9, 1.0, 1.2, 4.0]), np.array([1.0, 1.0, 2.0, 1.5, 1.5])
plt.stem(opinions, trust, basefmt=" ", label=_("Five learners"))
plt.axvline(1.0, color="tab:green", linestyle="--", label=_("Weighted median"))
plt.axvline(np.average(opinions, weights=trust), color="tab:red", linestyle=":", label=_("Weighted mean"))
plt.gca().set(title=_("Combining five predictions for one row"), xlabel=_("Prediction"), ylabel=_("Weight"))
plt.legend()
plt.show()


# %% The weighted median task="weighted_median" points=5
def weighted_median(values, weights):
    """Return a number that has at most half the total weight strictly below it, and at most half strictly above it.

    values: shape (M,), in any order. weights: shape (M,), positive, with any sum.
    """
    # BEGIN SOLUTION
    order = np.argsort(values)
    reached = np.cumsum(weights[order]) >= weights.sum() / 2
    return values[order][reached.argmax()]
    # END SOLUTION


# %%
with self_check("weighted_median"):
    assert weighted_median(opinions, trust) == 1.0, _("For the five learners of the plot, expected 1.0.")
    assert weighted_median(np.array([9.0, 1.0, 5.0]), np.array([4.0, 1.0, 2.0])) == 9.0, _(
        "A value with more than half the weight is the median, wherever it stands."
    )

# %% [markdown]
# Now the rounds. Start with $w_i = 1/N$. Fit each learner on a sample drawn as in section 4. Then, on **all** the
# training rows, turn its errors into losses between 0 and 1, and average them:
#
# $$L_i = \frac{|y_i - f_m(x_i)|}{\max_j |y_j - f_m(x_j)|}, \qquad \bar L = \sum_i w_i L_i, \qquad
# \beta_m = \frac{\bar L}{1 - \bar L}, \qquad w_i \leftarrow \frac{w_i\, \beta_m^{\,1 - L_i}}{Z}.$$
#
# A useful learner has $\beta_m < 1$, so the rows that it predicts well lose the most weight. Its own weight is
# $\ln(1/\beta_m)$, and the model predicts the weighted median of the learners' predictions.


# %% AdaBoost.R2 task="r2" points=18
class AdaBoostR2:
    """AdaBoost.R2 with the linear loss, by the formulas above and the rules of section 3.

    A learner is perfect if its largest error is 0, and useless if its average loss is 1/2 or more.
    Samples are drawn, and `random_state` is used, as in `ResampledAdaBoost`.
    """

    def __init__(self, estimator, n_estimators=50, random_state=None):
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.random_state = random_state

    def fit(self, X, y):
        """X: shape (N, d). y: shape (N,), real numbers.

        Sets `estimators_` and `estimator_weights_`, and returns self.
        """
        # BEGIN SOLUTION
        generator = np.random.default_rng(self.random_state)
        weights = np.full(len(y), 1 / len(y))
        self.estimators_, self.estimator_weights_ = [], []
        for _round in range(self.n_estimators):
            rows = generator.choice(len(y), size=len(y), p=weights)
            learner = clone(self.estimator).fit(X[rows], y[rows])
            gaps = np.abs(y - learner.predict(X))
            if gaps.max() == 0:
                self.estimators_.append(learner)
                self.estimator_weights_.append(1.0)
                break
            losses = gaps / gaps.max()
            average = weights @ losses
            if average >= 0.5:
                if not self.estimators_:
                    self.estimators_, self.estimator_weights_ = [learner], [1.0]
                break
            beta = average / (1 - average)
            self.estimators_.append(learner)
            self.estimator_weights_.append(np.log(1 / beta))
            weights = weights * beta ** (1 - losses)
            weights /= weights.sum()
        return self
        # END SOLUTION

    def predict(self, X):
        """For each row of X, the weighted median of the learners' predictions. Shape (n,)."""
        # BEGIN SOLUTION
        outputs = np.column_stack([learner.predict(X) for learner in self.estimators_])
        order = np.argsort(outputs, axis=1)
        running = np.cumsum(np.array(self.estimator_weights_)[order], axis=1)
        middle = (running >= running[:, -1:] / 2).argmax(axis=1)
        return np.sort(outputs, axis=1)[np.arange(len(X)), middle]
        # END SOLUTION


# %% [markdown]
# Your samples are not scikit-learn's, so the two models will be alike but not equal. The self-check looks at
# properties instead. After it comes the lecture's experiment: trees of depth 5 on the sine, with 10 and 20 rounds.
# (The lecture's `base_estimator=` is called `estimator=` in today's scikit-learn.)

# %%
X_sine, y_sine = load_sine()
grid = np.arange(0, 5, 0.01)[:, None]
deep_tree = DecisionTreeRegressor(max_depth=5, random_state=0)

with self_check("r2"):
    mine, again = (AdaBoostR2(deep_tree, n_estimators=10, random_state=0).fit(X_sine, y_sine) for attempt in range(2))
    assert mine is not None, _("`fit` should end with `return self`.")
    curve = np.asarray(mine.predict(grid))
    assert curve.shape == (500,), _("Expected one prediction for each row.")
    assert np.allclose(curve, again.predict(grid)), _("The same `random_state` should give the same model.")
    assert np.isclose([tree.predict(grid) for tree in mine.estimators_], curve).any(axis=0).all(), _(
        "A weighted median is the prediction of one of the learners."
    )
    assert np.mean((mine.predict(X_sine) - y_sine) ** 2) < 0.1, _("The model should follow the training points.")

# %%
with experiment():
    fitted = {rounds: AdaBoostR2(deep_tree, rounds, random_state=0).fit(X_sine, y_sine) for rounds in [10, 20]}
    figure, panels = plt.subplots(1, 2, figsize=(12, 4), layout="constrained", sharey=True)
    for panel, (rounds, mine) in zip(panels, fitted.items(), strict=True):
        theirs = AdaBoostRegressor(deep_tree, n_estimators=rounds, random_state=0).fit(X_sine, y_sine)
        panel.scatter(X_sine, y_sine, s=15, color="black", label=_("Training data"))
        panel.plot(grid, np.sin(grid), color="grey", linewidth=1, label=_("Noiseless sine"))
        panel.plot(grid, mine.predict(grid), label=_("Yours"))
        panel.plot(grid, theirs.predict(grid), "--", label="scikit-learn")
        panel.set(title=_("AdaBoost.R2, {rounds} rounds").format(rounds=rounds), xlabel="x", ylabel="y")
        panel.legend()
    plt.show()

# %% The noisy points [markdown] question="outliers" points=2
# What do the curves do at the noisy points? Explain it from the update of the weights. Would many more rounds bring
# the model closer to the noiseless sine?
# BEGIN SOLUTION
# They leave the sine and spike towards the points furthest from it. Those have the largest losses, so they keep
# their weight while the others shrink, are drawn more and more often, and trees of depth 5 can give them leaves of
# their own. More rounds would not help, since they concentrate on the noise; shallower trees or a loss that is less
# sensitive to outliers would.
# END SOLUTION
