# %% [markdown]
# # Modern boosting: Newton steps, XGBoost, LightGBM and CatBoost
#
# Gradient boosting fits each tree to the slope of the loss. The libraries that people use on tables today also look at
# its *curvature*, and charge every tree for its size. In the first half of this assignment you build that algorithm,
# trees included, until it gives the same numbers as XGBoost. In the second half you try one idea each from stochastic
# boosting, XGBoost, LightGBM and CatBoost.
#
# The topics are the further reading of the lecture *Boosting*, by Julián D. Arias Londoño (Universidad de Antioquia,
# 2020), and the sine data are that lecture's. It leaves these methods to be read about, so the formulas here follow
# Chen and Guestrin, *XGBoost: A Scalable Tree Boosting System* (2016). One symbol changes its meaning: the lecture's
# $\gamma$ is the length of a step, and here it is the price of a leaf.

# %% tags=["setup"]
import math

import matplotlib.pyplot as plt
import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.datasets import load_digits
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split


def sigmoid(margin):
    """1 / (1 + exp(-margin)), without overflow."""
    return expit(margin)


def two_digits():
    """X_train, X_test, y_train, y_test for the images of 3 and 8."""
    images, digit = load_digits(return_X_y=True)
    chosen = np.isin(digit, [3, 8])
    return train_test_split(images[chosen], digit[chosen], test_size=0.3, random_state=0)


def noisy_sine():
    """The lecture's 80 points of a sine, with noise on every fifth."""
    rng = np.random.RandomState(1)
    inputs = np.sort(5 * rng.rand(80, 1), axis=0)
    targets = np.sin(inputs[:, 0])
    targets[::5] += 3 * (0.5 - rng.rand(16))
    return inputs, targets


# %% [markdown]
# ## 1. Slope and curvature
#
# A model for two classes gives each row a **margin** $F$, and the probability $p = \sigma(F) = 1 / (1 + e^{-F})$ that
# its label $y$ is 1 rather than 0. Its log-loss on that row is $\ell = -y \log p - (1 - y) \log(1 - p)$.
#
# Picture a leaf with ten rows, seven of them of class 1, all at margin 0. The leaf adds one number $w$ to their
# margins. Which should it be? The plot shows the leaf's loss, and two ways to approximate it from $w = 0$.

# %%
steps = np.linspace(-0.75, 2.25, 200)
leaf_loss = 7 * np.logaddexp(0, -steps) + 3 * np.logaddexp(0, steps)
tangent = 10 * np.log(2) - 2 * steps
plt.figure(figsize=(7, 4))
plt.plot(steps, leaf_loss, color="black", label=_("Log-loss"))
plt.plot(steps, tangent, ":", label=_("Slope only"))
plt.plot(steps, tangent + 1.25 * steps**2, "--", label=_("Slope and curvature"))
plt.axvline(0.8, color="gray", linewidth=1, label=_("Bottom of the parabola"))
plt.gca().set(title=_("One leaf's loss"), xlabel=_("Leaf value w"), ylabel=_("Loss"), ylim=(5, 9))
plt.legend()
plt.show()

# %% [markdown]
# The straight line says which way to go but not how far, which is why the lecture needs a line search. The parabola has
# a bottom, at $w = 0.8$, next to the true one at $\log(7/3) \approx 0.85$. Jumping there is a **Newton step**. It takes
# two derivatives for each row, the *gradient* and the *Hessian*:
#
# $$g = \frac{\partial \ell}{\partial F} = p - y, \qquad h = \frac{\partial^2 \ell}{\partial F^2} = p\,(1 - p)$$


# %% Gradient and Hessian task="derivatives" points=8
def log_loss_derivatives(y, margin):
    """Return the pair (g, h): the log-loss's first and second derivatives with respect to the margin.

    y (zeros and ones), margin, g and h all have shape (N,). You may use `sigmoid`.
    """
    # BEGIN SOLUTION
    p = sigmoid(margin)
    return p - y, p * (1 - p)
    # END SOLUTION


# %%
with self_check("derivatives"):
    slopes, curvatures = log_loss_derivatives(np.array([1, 0, 1]), np.log([1, 3, 9]))
    assert np.allclose(slopes, [-0.5, 0.75, -0.1]), _("At p = 0.5, 0.75, 0.9, g should be -0.5, 0.75, -0.1.")
    assert np.allclose(curvatures, [0.25, 0.1875, 0.09]), _("At p = 0.5, 0.75, 0.9, h should be 0.25, 0.1875, 0.09.")

# %% [markdown]
# ## 2. What a split is worth
#
# Let $G$ and $H$ be the sums of $g$ and $h$ over a leaf's rows. Add two penalties to the parabola: $\lambda$
# (`reg_lambda`) against large values, and a price $\gamma$ (`gamma`) for having the leaf at all. The leaf then
# contributes $G w + \frac{1}{2} (H + \lambda) w^2 + \gamma$, which is smallest at
#
# $$w = -\frac{G}{H + \lambda}, \qquad \text{where it equals} \quad -\frac{1}{2} \frac{G^2}{H + \lambda} + \gamma.$$
#
# A split replaces one leaf by a left and a right one. Its **gain** is how much that sum falls:
#
# $$\text{gain} = \frac{1}{2} \left[ \frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda} -
# \frac{(G_L + G_R)^2}{H_L + H_R + \lambda} \right] - \gamma$$


# %% The gain of a split task="gain" points=8
def split_gain(G_left, H_left, G_right, H_right, reg_lambda, gamma):
    """Return the gain of the formula above, with its 1/2 and less gamma. It may be negative.

    All the arguments are numbers.
    """
    # BEGIN SOLUTION
    apart = G_left**2 / (H_left + reg_lambda) + G_right**2 / (H_right + reg_lambda)
    together = (G_left + G_right) ** 2 / (H_left + H_right + reg_lambda)
    return (apart - together) / 2 - gamma
    # END SOLUTION


# %%
with self_check("gain"):
    assert np.isclose(split_gain(-2, 1, 4, 3, 0, 0), 25 / 6), _("Without penalties: (4 + 16/3 - 1) / 2 = 25/6.")
    assert np.isclose(split_gain(-2, 1, 4, 3, 1, 0), 2.6), _("With lambda = 1: (2 + 4 - 0.8) / 2 = 2.6.")
    assert np.isclose(split_gain(-2, 1, 4, 3, 1, 3), -0.4), _("With gamma = 3 as well: 2.6 - 3 = -0.4.")

# %% [markdown]
# Now slide a threshold along one column. In these 60 invented rows, class 1 is rare up to $x = 6$ and common beyond it,
# but the first three are all of class 1. Watch what $\lambda$ does to the split that cuts off just those three.

# %%
with experiment():
    positions = np.linspace(0, 10, 60)
    classes = (np.random.default_rng(164).random(60) < np.where(positions > 6, 0.55, 0.15)).astype(int)
    classes[:3] = 1
    slopes, curvatures = map(np.asarray, log_loss_derivatives(classes, np.zeros(60)))
    sides = [(slopes[:n].sum(), curvatures[:n].sum(), slopes[n:].sum(), curvatures[n:].sum()) for n in range(1, 60)]
    curves = {penalty: [split_gain(*side, penalty, 0) for side in sides] for penalty in (0, 1, 5)}
    figure, (above, below) = plt.subplots(2, sharex=True, figsize=(7, 5), height_ratios=[1, 3])
    above.scatter(positions, classes, s=12, color="black")
    above.set(title=_("The gain of every threshold"), ylabel=_("Class"), yticks=[0, 1], ylim=(-0.3, 1.3))
    for penalty, curve in curves.items():
        below.plot((positions[:-1] + positions[1:]) / 2, curve, label=f"λ = {penalty}")
    below.set(xlabel=_("Threshold on x"), ylabel=_("Gain"))
    below.legend()
    plt.show()

# %% Small leaves [markdown] question="small_leaves" points=3
# Which threshold wins with $\lambda = 0$, and which with $\lambda = 5$? Use the formula to explain why $\lambda$ lowers
# one peak so much more than the other.
# BEGIN SOLUTION
# With lambda = 0 the winner cuts off the first three rows; with lambda = 5 it is the threshold near 6. Lambda is added
# to H, so it shrinks a leaf's score by H / (H + lambda). Three rows have H = 0.75 and lose most of their score, while
# a leaf of dozens of rows keeps far more of it. Splits that rest on little evidence are penalised most.
# END SOLUTION

# %% [markdown]
# To find the peak, sort the rows by $x$: the running sums of $g$ and $h$ (`np.cumsum`) are then $G_L$ and $H_L$ for
# every threshold at once. Two kinds of split are not allowed. No threshold can separate rows with *equal* $x$. And each
# child needs $H \ge$ `min_child_weight`; a row that the model is sure about has $h \approx 0$, so this asks for enough
# doubt in a leaf rather than enough rows.


# %% The best split of one column task="best_split" points=14
def best_split(x, g, h, reg_lambda, gamma, min_child_weight):
    """Return (gain, threshold) for the allowed split of largest gain, or None if no allowed split has gain > 0.

    x, g and h have shape (N,), with N >= 1. x is not sorted and may repeat values.
    Rows with x < threshold go left, and the others right. Any threshold that gives the best split will do, such as
    the midpoint of two neighbouring values. Break ties as you like.
    A split is allowed if both sides have rows, and a sum of h that is >= min_child_weight.
    """
    # BEGIN SOLUTION
    best = None
    G, H = g.sum(), h.sum()
    for threshold in np.unique(x)[1:]:
        G_left, H_left = g[x < threshold].sum(), h[x < threshold].sum()
        if min(H_left, H - H_left) >= min_child_weight:
            apart = G_left**2 / (H_left + reg_lambda) + (G - G_left) ** 2 / (H - H_left + reg_lambda)
            gain = (apart - G**2 / (H + reg_lambda)) / 2 - gamma
            if gain > (best[0] if best else 0):
                best = gain, threshold
    return best
    # END SOLUTION


# %%
with self_check("best_split"):
    example = np.array([3.0, 1.0, 4.0, 2.0]), np.array([1.0, -3.0, 1.0, 1.0]), np.ones(4)
    found = best_split(*example, 1, 0, 1)
    assert found is not None and np.isclose(found[0], 3.375), _("Cutting off x = 1 gains (9/2 + 9/4) / 2 = 3.375.")
    assert 1 < found[1] <= 2, _("`x < threshold` should hold for x = 1 only.")
    found = best_split(*example, 1, 0, 2)
    assert found is not None and 2 < found[1] <= 3, _("With min_child_weight = 2, each side needs two of these rows.")
    assert best_split(*example, 1, 4, 1) is None, _("No split pays for gamma = 4.")
    assert best_split(np.ones(4), *example[1:], 1, 0, 1) is None, _("A constant column cannot be split.")

# %% [markdown]
# ## 3. Newton boosting
#
# scikit-learn's trees know nothing of this gain, so this time you grow your own. Start with $F = 0$ for every row, and
# in each round:
#
# 1. Compute $g$ and $h$ at the current margins.
# 2. Grow a tree $f$ from the root. At each node take the best allowed split over all columns, and repeat on its two
#    sides. A node is a leaf, of value $-G / (H + \lambda)$, if it lies at `max_depth` or has no allowed split of
#    positive gain.
# 3. Move the margins: $F \leftarrow F + \eta\, f(x)$, where $\eta$ is `learning_rate`.
#
# A tree is a nest of dictionaries, which a recursive function builds naturally. This one has depth 1:
#
# ```python
# {"feature": 2, "threshold": 0.5, "left": {"value": -0.4}, "right": {"value": 1.1}}
# ```
#
# The grader reads your trees node by node, so keep to this form. You may call your three functions above.


# %% Newton boosting task="newton" points=55
class NewtonBoost:
    """Second-order boosting of the log-loss, for two classes.

    Grow the trees yourself. A class that imports or calls xgboost, lightgbm, catboost or sklearn.ensemble earns
    nothing; using them in other cells is fine.

    `fit` sets `trees_`, a list of exactly n_estimators trees (a tree may be a single leaf). Each node is a dictionary:
        a leaf:  {"value": -G / (H + reg_lambda)}, not multiplied by learning_rate
        a split: {"feature": column index, "threshold": number, "left": node, "right": node}
    Further keys are ignored. Rows with X[:, feature] < threshold go left, and the others right.

    The margin F starts at 0, and each tree adds learning_rate times the value of the row's leaf.
    The root has depth 0. A node at a depth below max_depth takes its allowed split of largest gain, if that gain
    (with its 1/2, and less gamma) is > 0. Otherwise it is a leaf: nothing is grown first and pruned later.
    A split is allowed if both sides have rows and H >= min_child_weight. Break ties as you like.
    """

    def __init__(
        self, n_estimators=20, learning_rate=0.3, max_depth=3, reg_lambda=1.0, gamma=0.0, min_child_weight=1.0
    ):
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.reg_lambda = reg_lambda
        self.gamma = gamma
        self.min_child_weight = min_child_weight

    def fit(self, X, y):
        """Grow `trees_` afresh and return self. Do not change X, of shape (N, d), or y, of shape (N,).

        y holds two different numbers. In the formulas the larger is class 1, and the smaller class 0.
        """
        # BEGIN SOLUTION
        self.classes_, target = np.unique(y, return_inverse=True)
        self.trees_ = []
        margin = np.zeros(len(X))
        for _round in range(self.n_estimators):
            p = sigmoid(margin)
            tree = self._grow(X, p - target, p * (1 - p), depth=0)
            self.trees_.append(tree)
            margin += self.learning_rate * self._values(tree, X)
        return self
        # END SOLUTION

    def predict_proba(self, X):
        """Return shape (N, 2): 1 - sigmoid(F) for the smaller label, then sigmoid(F) for the larger."""
        # BEGIN SOLUTION
        total = sum(self._values(tree, X) for tree in self.trees_)
        larger = sigmoid(self.learning_rate * total)
        return np.column_stack([1 - larger, larger])
        # END SOLUTION

    def predict(self, X):
        """Return shape (N,): each row's likelier label, out of the two that `fit` saw. At F = 0 either will do."""
        # BEGIN SOLUTION
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
        # END SOLUTION

    # BEGIN SOLUTION
    def _grow(self, X, g, h, depth):
        split = self._best_split(X, g, h) if depth < self.max_depth else None
        if split is None:
            return {"value": -g.sum() / (h.sum() + self.reg_lambda)}
        feature, threshold = split
        left = X[:, feature] < threshold
        return {
            "feature": feature,
            "threshold": threshold,
            "left": self._grow(X[left], g[left], h[left], depth + 1),
            "right": self._grow(X[~left], g[~left], h[~left], depth + 1),
        }

    def _best_split(self, X, g, h):
        order = X.argsort(axis=0)
        values = np.take_along_axis(X, order, axis=0)
        G, H = g.sum(), h.sum()
        G_left, H_left = g[order].cumsum(axis=0)[:-1], h[order].cumsum(axis=0)[:-1]
        children = self._score(G_left, H_left) + self._score(G - G_left, H - H_left)
        gains = (children - self._score(G, H)) / 2 - self.gamma
        heavy = np.minimum(H_left, H - H_left) >= self.min_child_weight
        gains = np.where(heavy & (values[:-1] < values[1:]), gains, -np.inf)
        if not (gains > 0).any():
            return None
        feature, row = np.unravel_index(gains.T.argmax(), gains.T.shape)
        return int(feature), (values[row, feature] + values[row + 1, feature]) / 2

    def _score(self, G, H):
        return G**2 / (H + self.reg_lambda)

    def _values(self, node, X):
        if "value" in node:
            return np.full(len(X), node["value"])
        goes_left = X[:, node["feature"]] < node["threshold"]
        return np.where(goes_left, self._values(node["left"], X), self._values(node["right"], X))

    # END SOLUTION


# %% [markdown]
# The self-check starts with eight rows that you can follow by hand: four of each class, so each side of the best split
# has $G = \pm 2$ and $H = 1$. It ends with scikit-learn's `HistGradientBoostingClassifier`, which takes the same Newton
# steps when the classes are balanced and the columns have few different values.

# %%
with self_check("newton"):
    from sklearn.ensemble import HistGradientBoostingClassifier

    eight_X, eight_y = np.arange(8.0)[:, None], np.repeat([3, 8], 4)
    one_tree = NewtonBoost(n_estimators=1, learning_rate=0.5)
    assert one_tree.fit(eight_X, eight_y) is one_tree, _("`fit` should return self.")
    assert len(one_tree.fit(eight_X, eight_y).trees_) == 1, _("There should be one tree, also after a second fit.")
    root = one_tree.trees_[0]
    assert 3 < (root.get("threshold") or 0) <= 4, _("The root should split between 3 and 4: H = 1 is enough.")
    assert np.isclose(root["left"].get("value") or 0, -1), _("The left child should be a leaf of value -2 / (1 + 1).")
    assert np.allclose(np.asarray(one_tree.predict_proba(eight_X))[7], sigmoid([-0.5, 0.5])), _(
        "The last row's margin should be 0.5, so its probabilities are 0.378 and 0.622."
    )
    assert np.array_equal(np.ravel(one_tree.predict(eight_X)), eight_y), _("`predict` should give the labels 3 and 8.")
    for price, should_split in [(1.9, True), (2.1, False)]:
        root = NewtonBoost(n_estimators=1, gamma=price).fit(eight_X, eight_y).trees_[0]
        assert bool(root.get("left")) == should_split, _("The root should split only while gamma is below 2.")
    root = NewtonBoost(n_estimators=1, min_child_weight=1.5).fit(eight_X, eight_y).trees_[0]
    assert not root.get("left"), _("No split leaves H >= 1.5 on both sides.")

    cloud_y = np.arange(100) % 2
    cloud_X = np.round(np.random.default_rng(0).normal(0.6 * cloud_y[:, None], 1, (100, 3)) * 4)
    yours = NewtonBoost(n_estimators=5, learning_rate=0.5, max_depth=2, reg_lambda=2, min_child_weight=0.001)
    yours.fit(cloud_X, cloud_y)
    theirs = HistGradientBoostingClassifier(
        max_iter=5, learning_rate=0.5, max_depth=2, l2_regularization=2, min_samples_leaf=1
    ).fit(cloud_X, cloud_y)
    assert np.allclose(yours.predict_proba(cloud_X), theirs.predict_proba(cloud_X), atol=1e-4), _(
        "After five rounds your probabilities differ from scikit-learn's. Check the depth, the margins' update, and "
        "columns with repeated values."
    )

# %% [markdown]
# ## 4. The real libraries
#
# The experiments from here on use XGBoost, LightGBM and CatBoost. None of your code tasks needs them.
#
# - **On Colab**, the first two are there already, and the next cell installs CatBoost.
# - **On your own computer**, run `%pip install xgboost lightgbm catboost` in a new cell, once. On macOS the first two
#   also need `brew install libomp`.
#
# An experiment whose library is missing says so and is skipped.

# %%
import importlib.util
import subprocess
import sys
import time

if "google.colab" in sys.modules and importlib.util.find_spec("catboost") is None:
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "catboost"], check=False)
    importlib.invalidate_caches()


def load_library(name):
    """Import a library, or skip the experiment that asks for it."""
    try:
        return importlib.import_module(name)
    except (ImportError, OSError, ValueError) as error:
        advice = _("This experiment needs {name}. Run `%pip install {name}` in a new cell, then run this one again.")
        raise NotImplementedError(f"{advice.format(name=name)} ({error})") from None


# %% [markdown]
# ### XGBoost: your algorithm, in C++
#
# Two settings make XGBoost do just what you wrote: `tree_method="exact"` tries every threshold, and `base_score=0.5`
# starts at $F = 0$. (By default it uses histograms, and starts from the class frequencies.)
# Both models now learn to tell a 3 from an 8. Each dot is one image.

# %%
with experiment():
    xgboost = load_library("xgboost")
    digits_train, digits_test, labels_train, labels_test = two_digits()
    options = {"n_estimators": 10, "learning_rate": 0.3, "max_depth": 2, "reg_lambda": 1.0, "min_child_weight": 1.0}
    yours = NewtonBoost(**options).fit(digits_train, labels_train)
    theirs = xgboost.XGBClassifier(**options, tree_method="exact", base_score=0.5, n_jobs=1)
    theirs.fit(digits_train, labels_train == 8)
    figure, panel = plt.subplots(figsize=(5.5, 5))
    for part, images, marker in [(_("Training"), digits_train, "o"), (_("Test"), digits_test, "x")]:
        p_yours, p_theirs = np.asarray(yours.predict_proba(images))[:, 1], theirs.predict_proba(images)[:, 1]
        legend = _("{part}: largest gap {gap:.1g}").format(part=part, gap=np.abs(p_yours - p_theirs).max())
        panel.scatter(p_yours, p_theirs, s=16, marker=marker, label=legend)
    panel.set(title=_("The probability of an 8"), xlabel="NewtonBoost", ylabel="XGBoost")
    panel.legend()
    plt.show()
    print(_("Your test accuracy: {:.3f}").format(np.mean(np.ravel(yours.predict(digits_test)) == labels_test)))

# %% [markdown]
# The training images should lie on the diagonal, up to XGBoost's single precision. A test image may stray even so: two
# splits that part the training rows alike tie, and either may win, yet they can part new rows differently.
#
# Any loss with two derivatives will do. For the squared error $g = F - y$ and $h = 1$, so here is XGBoost on the
# lecture's sine, with each penalty in turn. Its `gamma` is compared with the gain *without* the 1/2, so it is twice
# yours; and its exact method grows a tree first and prunes it afterwards.

# %%
with experiment():
    xgboost = load_library("xgboost")
    sine_X, sine_y = noisy_sine()
    grid = np.arange(0, 5, 0.01)
    figure, panels = plt.subplots(1, 3, figsize=(12, 3.8), sharey=True, layout="constrained")
    for panel, (penalty, price) in zip(panels, [(0, 0), (20, 0), (0, 1.5)], strict=True):
        regressor = xgboost.XGBRegressor(
            n_estimators=30, max_depth=4, reg_lambda=penalty, gamma=price, tree_method="exact", n_jobs=1
        ).fit(sine_X, sine_y)
        curve = regressor.predict(grid[:, None])
        n_leaves = sum(dump.count("leaf") for dump in regressor.get_booster().get_dump())
        title = _("λ = {penalty}, γ = {price}: {leaves} leaves, error {error:.3f}").format(
            penalty=penalty, price=price, leaves=n_leaves, error=np.mean((curve - np.sin(grid)) ** 2)
        )
        panel.scatter(sine_X, sine_y, s=10, color="gray", label=_("Training data"))
        panel.plot(grid, np.sin(grid), ":", color="black", label=_("Noiseless sine"))
        panel.plot(grid, curve, label="XGBoost")
        panel.set(title=title, xlabel="x", ylabel="y")
    panels[0].legend()
    plt.show()

# %% Two penalties [markdown] question="penalties" points=3
# The titles give the mean squared error against the noiseless sine. Both penalties lower it, but not in the same way.
# What does each do to the spikes and to the number of leaves, and why?
# BEGIN SOLUTION
# Without penalties the trees give the noisy points leaves of their own, hence the spikes. Lambda keeps many leaves but
# shrinks their values, most of all in leaves with few rows, so the spikes shrink to bumps or vanish. Gamma leaves the
# values alone and removes every split that gains less than its price, so few leaves remain, in a coarse staircase.
# END SOLUTION

# %% [markdown]
# ### Stochastic boosting: each tree sees a sample
#
# Friedman (2002) borrowed an idea from bagging: grow each tree on a random part of the rows, drawn afresh and without
# replacement. All three libraries offer it, and so does scikit-learn, as `subsample`. We try it on a noisy synthetic
# regression problem, with long steps and with short ones.

# %%
from sklearn.datasets import make_friedman1
from sklearn.ensemble import GradientBoostingRegressor

noisy_X, noisy_y = make_friedman1(2400, noise=2, random_state=0)
plt.figure(figsize=(7, 4.2))
for rate, colour in [(0.7, "tab:orange"), (0.05, "tab:blue")]:
    for share, style in [(1.0, "-"), (0.4, "--")]:
        regressor = GradientBoostingRegressor(
            n_estimators=250, learning_rate=rate, max_depth=4, subsample=share, random_state=0
        ).fit(noisy_X[:400], noisy_y[:400])
        errors = [np.mean((stage - noisy_y[400:]) ** 2) for stage in regressor.staged_predict(noisy_X[400:])]
        legend = f"learning_rate={rate}, subsample={share}: {errors[-1]:.1f}"
        plt.plot(range(1, 251), errors, style, color=colour, label=legend)
plt.gca().set(
    title=_("Subsampling and shrinkage"), xlabel=_("Trees"), ylabel=_("Test mean squared error"), yscale="log"
)
plt.legend(title=_("Settings: final error"))
plt.show()

# %% Subsampling [markdown] question="subsampling" points=3
# With which learning rate does subsampling help, and with which does it hurt? Explain the difference.
# BEGIN SOLUTION
# It helps at 0.05 and hurts badly at 0.7. A tree grown on a sample is noisier, but it also errs differently from the
# others. With short steps many trees share each correction and their noise averages out, as in bagging. With long
# steps each tree's noise enters the model almost whole, and the later trees chase it.
# END SOLUTION

# %% [markdown]
# ### LightGBM: histograms, and the best leaf first
#
# Your search tries up to $N - 1$ thresholds in every column. LightGBM (Ke and others, 2017) first sorts each column
# into at most `max_bin` bins, adds up $g$ and $h$ in each bin, and tries only the bins' edges. It also grows a tree
# leaf by leaf, always splitting the leaf of largest gain, until there are `num_leaves`; so its trees may be deep and
# lopsided. How few bins can it get away with? The exact search is there for comparison.

# %%
with experiment():
    lightgbm, xgboost = load_library("lightgbm"), load_library("xgboost")
    large_X, large_y = make_friedman1(30_000, noise=1, random_state=0)
    common = {"n_estimators": 60, "learning_rate": 0.2, "n_jobs": 1}
    contenders = {
        _("{bins} bins").format(bins=bins): lightgbm.LGBMRegressor(max_bin=bins, num_leaves=32, verbose=-1, **common)
        for bins in (4, 16, 64, 255)
    }
    contenders[_("Exact\n(XGBoost)")] = xgboost.XGBRegressor(tree_method="exact", max_depth=5, **common)
    seconds, errors = [], []
    for regressor in contenders.values():
        started = time.process_time()
        regressor.fit(large_X[:20_000], large_y[:20_000])
        seconds.append(time.process_time() - started)
        predictor = getattr(regressor, "booster_", regressor)
        errors.append(np.mean((predictor.predict(large_X[20_000:]) - large_y[20_000:]) ** 2))
    figure, panels = plt.subplots(1, 2, figsize=(10, 3.8), layout="constrained")
    figure.suptitle(_("60 trees of up to 32 leaves, on 20,000 rows"))
    for panel, heights, label in [
        (panels[0], seconds, _("Seconds to fit")),
        (panels[1], errors, _("Test mean squared error")),
    ]:
        panel.bar_label(panel.bar(list(contenders), heights), fmt="%.2f")
        panel.set(xlabel=_("Split search"), ylabel=label, ymargin=0.12)
    plt.show()

# %% Bins [markdown] question="bins" points=3
# How many bins would you choose here? Say what goes wrong with very few, and why a histogram is so much faster than
# the exact search and yet no less accurate.
# BEGIN SOLUTION
# About 64: the error no longer falls beyond that, and fitting is several times faster than the exact search. With 4
# bins, very different values share a bin and cannot be told apart, a bias that no number of trees removes.
# A histogram needs one pass of additions and a gain for each bin rather than for each row. Neighbouring thresholds have
# almost the same gain, so skipping most of them loses next to nothing.
# END SOLUTION

# %% [markdown]
# ### CatBoost: categories without peeking
#
# A column such as a customer's town has no order to put a threshold on. A tempting remedy replaces each category by the
# mean label of its training rows. CatBoost (Prokhorenkova and others, 2018) shuffles the rows instead, and encodes each
# one with the labels of the rows *before* it only.
#
# In this invented table, one numeric column says something about the label. The other is a category, with about two
# training rows for each value, that is pure noise. The same library learns from it in three ways.

# %%
with experiment():
    catboost = load_library("catboost")
    generator = np.random.default_rng(0)
    signal, category = generator.normal(size=4000), generator.integers(1000, size=4000)
    outcome = (generator.random(4000) < sigmoid(2 * signal)).astype(int)
    seen, unseen = slice(2000), slice(2000, None)
    counts = np.bincount(category[seen], minlength=1000)
    means = (np.bincount(category[seen], outcome[seen], minlength=1000) + 0.5) / (counts + 1)
    tables = {
        _("Category left out"): (signal[:, None], None),
        _("Mean label"): (np.column_stack([signal, means[category]]), None),
        _("Ordered (CatBoost)"): (np.array([signal.tolist(), category.tolist()], dtype=object).T, [1]),
    }
    accuracies = []
    for table, categorical in tables.values():
        classifier = catboost.CatBoostClassifier(
            iterations=100, learning_rate=0.1, depth=4, verbose=False, thread_count=1, allow_writing_files=False
        ).fit(table[seen], outcome[seen], cat_features=categorical)
        accuracies.append([classifier.score(table[part], outcome[part]) for part in (seen, unseen)])
    figure, panel = plt.subplots(figsize=(8, 4))
    for shift, part, heights in zip((-0.2, 0.2), (_("Training"), _("Test")), np.transpose(accuracies), strict=True):
        panel.bar_label(panel.bar(np.arange(3) + shift, heights, width=0.4, label=part), fmt="%.2f")
    panel.set_xticks(range(3), list(tables))
    panel.set(title=_("A category that is pure noise"), xlabel=_("Encoding"), ylabel=_("Accuracy"), ylim=(0, 1.1))
    panel.legend(loc="upper right", ncols=2)
    plt.show()

# %% Leakage [markdown] question="leakage" points=3
# The category holds no information. Why does its mean label raise the training accuracy and lower the test accuracy,
# and why does the ordered encoding do neither?
# BEGIN SOLUTION
# With about two rows in a category, a training row's own label is a large part of its category's mean, so the column
# leaks the answer and the trees come to rely on it. A test row's label is not in the mean, so there the column is noise
# and misleads them. The ordered encoding never uses a row's own label, so the column is as useless in training as in
# testing, and the trees all but ignore it.
# END SOLUTION
