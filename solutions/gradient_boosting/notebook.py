# %% [markdown]
# # Gradient boosting
#
# Gradient descent improves a model by nudging its parameters. Gradient boosting nudges its *predictions*, and trains a
# small learner to carry each nudge over to new data. You will build it three times: as the lecture states it, as
# libraries do it with trees, and for classification.
#
# The topics and experiments follow the lecture *Boosting* by Julián D. Arias Londoño (Universidad de Antioquia, 2020).
#
# In the tasks you may use NumPy, SciPy, the learner that you are given and any function that you wrote earlier. A task
# that uses `sklearn.ensemble` earns nothing; comparing with it in other cells is welcome.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.datasets import load_digits
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeRegressor


def load_sine():
    """The lecture's data: 80 points on a sine, of which every fifth is pushed off the curve."""
    noise = np.random.RandomState(1)
    inputs = np.sort(5 * noise.rand(80, 1), axis=0)
    outputs = np.sin(inputs[:, 0])
    outputs[::5] += 3 * (0.5 - noise.rand(16))
    return inputs, outputs


# %% [markdown]
# ## 1. Learning from what is left over
#
# A tree of depth 2 can give only four values, so it draws a poor sine. Instead of growing it, we train a second small
# tree on its **residuals**, the part of $y$ that it left unexplained, and add the two. Follow the marked point through
# the three panels.

# %%
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

X_sine, y_sine = load_sine()
x_grid = np.arange(0, 5, 0.01)[:, None]


def draw_sine(ax, title, curves, heights=y_sine, y_label="y"):
    """Draw the training points, and each labelled curve over x_grid."""
    ax.scatter(X_sine, heights, s=14, color="gray", label=_("Training data"))
    for label, curve in curves.items():
        ax.plot(x_grid, curve, label=label)
    ax.set(title=title, xlabel="x", ylabel=y_label)
    ax.legend(loc="lower left", bbox_to_anchor=(0.08, 0), fontsize="small")


def sine_error(curve):
    """The mean squared error of a curve over x_grid, against the sine without noise."""
    return np.mean((curve - np.sin(x_grid[:, 0])) ** 2)


first_tree = DecisionTreeRegressor(max_depth=2).fit(X_sine, y_sine)
left_over = y_sine - first_tree.predict(X_sine)
second_tree = DecisionTreeRegressor(max_depth=2).fit(X_sine, left_over)
first_curve, second_curve = first_tree.predict(x_grid), second_tree.predict(x_grid)

marked = 27
figure, axes = plt.subplots(1, 3, figsize=(14, 3.8), sharey=True, layout="constrained")
for ax, heights in zip(axes, [y_sine, left_over, y_sine], strict=True):
    ax.scatter(X_sine[marked], heights[marked], s=120, facecolors="none", edgecolors="red", label=_("Marked point"))
draw_sine(axes[0], _("The first tree learns y"), {"$f_1$": first_curve})
draw_sine(axes[1], _("The second learns the residuals"), {"$f_2$": second_curve}, left_over, _("Residual"))
draw_sine(axes[2], _("Their sum"), {"$f_1 + f_2$": first_curve + second_curve})
plt.show()

part_1, part_2 = first_tree.predict(X_sine)[marked], second_tree.predict(X_sine)[marked]
print(_("Marked point"), f"y = {y_sine[marked]:.2f}, f1 = {part_1:.2f}, f1 + f2 = {part_1 + part_2:.2f}")

# %% [markdown]
# The second tree pulled the prediction towards the marked point. Why residuals? Write $F$ for the current prediction.
# The loss falls fastest when $F$ moves along the **negative gradient** $r = -\partial L / \partial F$, and for the
# squared loss that is the residual. Another loss gives another direction:
#
# | `loss` | $L(y, F)$ | Negative gradient $r$ | Best constant |
# |:--|:--|:--|:--|
# | `"squared_error"` | $\frac{1}{2}(y - F)^2$ | $y - F$ | The mean |
# | `"absolute_error"` | $\lvert y - F \rvert$ | $\operatorname{sign}(y - F)$ | A median |
#
# Where $y = F$ the absolute loss has no derivative, and any $r$ from $-1$ to $1$ will do. The lecture calls this loss
# `'lad'`, a name that scikit-learn no longer accepts.


# %% The negative gradient task="gradient" points=4
def negative_gradient(y, F, loss):
    """Return the r of the table above. y, F and the result have shape (N,).

    loss is "squared_error" or "absolute_error".
    """
    # BEGIN SOLUTION
    return y - F if loss == "squared_error" else np.sign(y - F)
    # END SOLUTION


# %%
with self_check("gradient"):
    for loss_name, wanted in [("squared_error", [2, -0.5, 30]), ("absolute_error", [1, -1, 1])]:
        got = negative_gradient(np.array([3.0, 0.5, 31.0]), np.ones(3), loss_name)
        assert np.allclose(got, wanted), _("With {}, expected {} and got {}.").format(loss_name, wanted, got)

# %% [markdown]
# ## 2. How far to go: the line search
#
# A learner $f$ fitted to $r$ gives a direction, but not a distance. Below we start from $F = 0$, fit a tree to the
# signs, and draw the absolute loss of $F + \gamma f$ for each step $\gamma$. Then we do the same with $y$ in units five
# times smaller: the signs and the tree stay the same, yet the best step is five times longer.

# %%
direction = DecisionTreeRegressor(max_depth=2).fit(X_sine, np.sign(y_sine)).predict(X_sine)
tried_steps = np.linspace(-2, 7, 181)
figure, ax = plt.subplots(figsize=(7, 3.8), layout="constrained")
for label, heights in [("y", y_sine), ("5y", 5 * y_sine)]:
    ax.plot(tried_steps, np.abs(heights - np.outer(tried_steps, direction)).mean(axis=1), label=label)
ax.set(title=_("The loss along one tree's direction"), xlabel=r"$\gamma$", ylabel=_("Mean absolute error"))
ax.legend(title=_("Target"))
plt.show()

# %% [markdown]
# The **line search** finds the bottom of that valley:
#
# $$\gamma = \arg\min_\gamma \sum_{i=1}^N L\big(y_i,\; F_i + \gamma f_i\big)$$
#
# **A departure from the lecture.** It searches along $F - \gamma f$ and then steps to $F + \gamma f$. As $f$ already
# follows the *negative* gradient, that walks uphill and the error grows with every round. Use the plus sign in both.
#
# Any method will do: `minimize_scalar`, a formula or a fine grid. Here and in the next task, a $\gamma$ within 0.01 of
# a best one is close enough, and on the grader's data it lies between 0 and 10.


# %% The line search task="step" points=6
def best_step(y, F, f, loss):
    """Return the number gamma that minimises the total loss of F + gamma * f.

    y, F and f have shape (N,), and loss is "squared_error" or "absolute_error".
    """
    # BEGIN SOLUTION
    power = 2 if loss == "squared_error" else 1
    return minimize_scalar(lambda gamma: np.sum(np.abs(y - (F + gamma * f)) ** power)).x
    # END SOLUTION


# %%
with self_check("step"):
    # The residuals are 1, 2 and 9, and f moves them all alike: the best steps are their mean and their median.
    for loss_name, wanted in [("squared_error", 4), ("absolute_error", 2)]:
        got = best_step(np.array([2.0, 3.0, 10.0]), np.ones(3), np.ones(3), loss_name)
        assert abs(got - wanted) < 0.011, _("With {}, expected {} and got {}.").format(loss_name, wanted, got)

# %% [markdown]
# ## 3. The lecture's algorithm
#
# Start from $F_0(x) = 0$. Then, for $m = 1, \dots, M$:
#
# 1. Compute the negative gradient $r_i$ at $F_{m-1}(x_i)$, for every training row.
# 2. Fit a fresh copy of the learner (`clone` makes one) to all the pairs $(x_i, r_i)$. Call it $f_m$.
# 3. Find the $\gamma_m$ that minimises $\sum_i L\big(y_i,\; F_{m-1}(x_i) + \gamma f_m(x_i)\big)$.
# 4. Set $F_m(x) = F_{m-1}(x) + \nu\, \gamma_m f_m(x)$.
#
# The learning rate $\nu$ is our addition; $\nu = 1$ gives the lecture's version. It shortens the step *after* the
# search, and leaves work for later learners.
#
# **Rules for all three classes**
#
# - Every learner is a copy of `estimator`. Run all `n_estimators` rounds; there is no early stop.
# - `fit` returns `self`, leaves `X` and `y` unchanged, and forgets any earlier fit.
# - A `staged_` method gives the result after rounds $1, \dots, M$, without round 0, as a generator or a list. Each
#   stage is an array of its own, which later stages do not change.


# %% Boosting with a line search task="line_search" points=20
class LineSearchBoosting:
    """Gradient boosting from F = 0, with one step gamma for each learner.

    estimator is any regressor: rely only on its fit and predict.
    loss is "squared_error" or "absolute_error".
    """

    def __init__(self, estimator, loss="squared_error", n_estimators=20, learning_rate=1.0):
        self.estimator = estimator
        self.loss = loss
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate

    def fit(self, X, y):
        """Learn from X, of shape (N, d), and the floats y, of shape (N,). Return self.

        The grader counts the fits of estimator and its copies: make one in each round.
        """
        # BEGIN SOLUTION
        self.rounds_ = []
        F = np.zeros(len(y))
        for _round in range(self.n_estimators):
            gradient = y - F if self.loss == "squared_error" else np.sign(y - F)
            learner = clone(self.estimator).fit(X, gradient)
            f = learner.predict(X)
            gamma = self._search(y - F, f)
            F = F + self.learning_rate * gamma * f
            self.rounds_.append((learner, gamma))
        return self
        # END SOLUTION

    # BEGIN SOLUTION
    def _search(self, residuals, f):
        power = 2 if self.loss == "squared_error" else 1
        return minimize_scalar(lambda gamma: np.sum(np.abs(residuals - gamma * f) ** power)).x

    # END SOLUTION
    def staged_predict(self, X):
        """Yield F_1(X), ..., F_M(X), each of shape (len(X),)."""
        # BEGIN SOLUTION
        total = np.zeros(len(X))
        for learner, gamma in self.rounds_:
            total = total + self.learning_rate * gamma * learner.predict(X)
            yield total
        # END SOLUTION

    def predict(self, X):
        """Return F_M(X), of shape (len(X),)."""
        # BEGIN SOLUTION
        return list(self.staged_predict(X))[-1]
        # END SOLUTION


# %%
with self_check("line_search"):
    # A stump separates these two groups, so at rate 1/2 each round covers half of the way that is left.
    X_tiny, y_tiny = np.array([[0.0], [1.0], [2.0], [3.0]]), np.array([-4.0, -4.0, 4.0, 4.0])
    wanted = np.outer([0.5, 0.75, 0.875], y_tiny)
    for loss_name in ["squared_error", "absolute_error"]:
        model = LineSearchBoosting(DecisionTreeRegressor(max_depth=1), loss_name, n_estimators=3, learning_rate=0.5)
        assert model.fit(X_tiny, y_tiny) is model, _("fit should return self.")
        got = np.squeeze(list(model.staged_predict(X_tiny)))
        assert len(got) == 3, _("Three rounds should give three stages.")
        assert np.allclose(got, wanted, atol=0.05), _("With {}, expected {} and got {}.").format(loss_name, wanted, got)
        assert np.allclose(np.ravel(model.predict(X_tiny)), got[-1]), _("predict should equal the last stage.")

# %% [markdown]
# Any regressor can be the learner, but not every one is worth boosting. Before you run the next cell, guess what 20
# rounds of linear regression will look like.

# %%
with experiment():
    learners = {_("Boosted stumps"): DecisionTreeRegressor(max_depth=1), _("Boosted lines"): LinearRegression()}
    boosted = {title: LineSearchBoosting(base).fit(X_sine, y_sine) for title, base in learners.items()}
    figure, axes = plt.subplots(1, 2, figsize=(12, 3.8), sharey=True, layout="constrained")
    for ax, (title, model) in zip(axes, boosted.items(), strict=True):
        history = list(model.staged_predict(x_grid))
        draw_sine(ax, title, {f"M = {m}": history[m - 1] for m in [1, 3, 20]})
    plt.show()

# %% Which learners gain [markdown] question="learners" points=3
# The stumps improve from round to round, while the three curves of the linear model lie on top of one another. Why?
# What does the second linear regression learn?
# BEGIN SOLUTION
# A sum of lines is a line, and the first round already finds the best one. Least-squares residuals have mean zero and
# are uncorrelated with x, so the second regression learns the zero function. A sum of stumps is richer than one stump:
# each round can add a jump at a new place, so the bias keeps falling.
# END SOLUTION

# %% [markdown]
# ## 4. One step for each leaf
#
# One $\gamma$ has to serve the whole tree, although some leaves need a long step and others almost none. A tree is
# constant on each leaf, so we can search in each leaf separately, and the answer is the best constant for that leaf's
# residuals. This is Friedman's *TreeBoost*. The lecture does not spell it out, but it is what scikit-learn runs in the
# lecture's experiments.
#
# Start from the best constant for all of $y$: $F_0$ is its mean or a median, as in the table of section 1. Then, for
# $m = 1, \dots, M$:
#
# 1. Draw a new random set $S$ of `subsample * N` **distinct** rows, rounded up or down. With `subsample=1.0` that is
#    every row.
# 2. Fit a fresh copy of the tree to the negative gradient at $F_{m-1}$, on the rows of $S$.
# 3. Give each leaf $j$ the value $\gamma_{jm}$: the mean (squared loss) or a median (absolute loss) of the
#    **residuals** $y_i - F_{m-1}(x_i)$ of the rows of $S$ in that leaf.
# 4. For **every** row, set $F_m(x) = F_{m-1}(x) + \nu\, \gamma_{jm}$, where $j$ is the leaf of $x$.
#
# `tree.apply(X)` gives the leaf of each row, as a number below `tree.tree_.node_count`. With an even count of values,
# anything between the two middle ones is a median. The rules of section 3 still hold.


# %% TreeBoost task="tree_boost" points=26
class TreeBoost:
    """Gradient boosting from the best constant, with one value for each leaf.

    estimator is a DecisionTreeRegressor, and loss is "squared_error" or "absolute_error".
    random_state, an integer or None, seeds the draws: each fit with the same integer
    draws the same rows, and another integer draws others.
    """

    def __init__(
        self, estimator, loss="squared_error", n_estimators=20, learning_rate=0.1, subsample=1.0, random_state=None
    ):
        self.estimator = estimator
        self.loss = loss
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.subsample = subsample
        self.random_state = random_state

    def fit(self, X, y):
        """Learn from X, of shape (N, d), and the floats y, of shape (N,).

        Store the number F_0 in self.init_, and return self.
        The grader counts the fits of estimator and its copies: make one in each round.
        """
        # BEGIN SOLUTION
        generator = np.random.default_rng(self.random_state)
        best_constant = np.mean if self.loss == "squared_error" else np.median
        self.init_ = best_constant(y)
        self.rounds_ = []
        F = np.full(len(y), self.init_)
        for _round in range(self.n_estimators):
            rows = generator.choice(len(y), round(self.subsample * len(y)), replace=False)
            residuals = y - F
            gradient = residuals if self.loss == "squared_error" else np.where(residuals >= 0, 1.0, -1.0)
            tree = clone(self.estimator).fit(X[rows], gradient[rows])
            leaves = tree.apply(X)
            values = np.zeros(tree.tree_.node_count)
            for leaf in np.unique(leaves[rows]):
                values[leaf] = best_constant(residuals[rows][leaves[rows] == leaf])
            F = F + self.learning_rate * values[leaves]
            self.rounds_.append((tree, values))
        return self
        # END SOLUTION

    def staged_predict(self, X):
        """Yield F_1(X), ..., F_M(X), each of shape (len(X),)."""
        # BEGIN SOLUTION
        total = np.full(len(X), self.init_)
        for tree, values in self.rounds_:
            total = total + self.learning_rate * values[tree.apply(X)]
            yield total
        # END SOLUTION

    def predict(self, X):
        """Return F_M(X), of shape (len(X),)."""
        # BEGIN SOLUTION
        return list(self.staged_predict(X))[-1]
        # END SOLUTION


# %%
with self_check("tree_boost"):
    # X allows only one split. One full step takes each side to its median, whatever the outlier 90 says.
    X_tiny, y_tiny = np.array([[0.0]] * 3 + [[1.0]] * 5), np.array([1.0, 2.0, 4.0, 7.0, 7.0, 8.0, 9.0, 90.0])
    model = TreeBoost(DecisionTreeRegressor(max_depth=1), "absolute_error", n_estimators=1, learning_rate=1.0)
    assert model.fit(X_tiny, y_tiny) is model, _("fit should return self.")
    assert np.isclose(model.init_, 7), _("init_ should be the median, 7.")
    got = np.ravel(model.predict(np.array([[0.0], [1.0]])))
    assert np.allclose(got, [2, 8]), _("With {}, expected {} and got {}.").format("absolute_error", [2, 8], got)

    model = TreeBoost(DecisionTreeRegressor(max_depth=3)).fit(X_sine, y_sine)
    library = GradientBoostingRegressor(max_depth=3, n_estimators=20).fit(X_sine, y_sine)
    got, wanted = np.squeeze(list(model.staged_predict(x_grid))), np.array(list(library.staged_predict(x_grid)))
    assert got.shape == wanted.shape, _("There should be one stage for each round.")
    assert np.allclose(got, wanted, atol=1e-4), _("With the squared loss, each stage should equal scikit-learn's.")

    halves = [TreeBoost(DecisionTreeRegressor(max_depth=3), subsample=0.5, random_state=seed) for seed in [0, 0, 1]]
    got = [half.fit(X_sine, y_sine).predict(x_grid) for half in halves]
    assert np.allclose(got[0], got[1]), _("The same random_state should give the same model.")
    assert not np.allclose(got[0], got[2]), _("Another random_state should draw other rows.")

# %% [markdown]
# Now the lecture's experiment: the absolute loss with 20 and 30 trees, beside scikit-learn's and beside the squared
# loss. Expect your curve to be near scikit-learn's and not on it, since it always takes the lower of two middle values
# as a leaf's median. The last panel keeps going for 200 rounds.

# %%
with experiment():
    base = DecisionTreeRegressor(max_depth=3, random_state=0)
    histories = {
        name: list(TreeBoost(base, name, n_estimators=200).fit(X_sine, y_sine).staged_predict(x_grid))
        for name in ["absolute_error", "squared_error"]
    }
    library = GradientBoostingRegressor(loss="absolute_error", n_estimators=30, random_state=0).fit(X_sine, y_sine)
    figure, axes = plt.subplots(1, 3, figsize=(14, 3.8), layout="constrained")
    for ax, (name, history) in zip(axes[:2], histories.items(), strict=True):
        curves = {f"M = {m}": history[m - 1] for m in [20, 30]}
        if name == "absolute_error":
            curves["scikit-learn, M = 30"] = library.predict(x_grid)
        draw_sine(ax, name, curves)
        axes[2].semilogy(range(1, 201), [sine_error(curve) for curve in history], label=name)
    axes[2].set(title=_("Error against the noiseless sine"), xlabel=_("Rounds"), ylabel=_("Mean squared error"))
    axes[2].legend()
    plt.show()

# %% Outliers [markdown] question="outliers" points=4
# Which loss follows the outliers less? Explain it from what the trees are fitted to and from how the leaves get their
# values. What happens to the squared loss's error as the rounds go on, and why?
# BEGIN SOLUTION
# The absolute loss. Its trees see only signs, so an outlier counts no more than any other row, and a leaf's median
# hardly depends on how far away an outlier is. With the squared loss the largest residuals attract the splits and drag
# the leaf means, which draws spikes. Its error against the true sine falls for about 20 rounds and then rises, because
# what is left to learn is mostly noise: the model overfits.
# END SOLUTION

# %% [markdown]
# Two ways to hold back overfitting are a smaller learning rate and a random part of the rows for each tree. Here both
# are tried with the squared loss.

# %%
with experiment():
    errors = {}
    for rate, share in [(1.0, 1.0), (0.1, 1.0), (0.02, 1.0), (0.1, 0.5)]:
        model = TreeBoost(DecisionTreeRegressor(max_depth=3), "squared_error", 300, rate, share, random_state=0)
        history = model.fit(X_sine, y_sine).staged_predict(x_grid)
        errors[f"learning_rate={rate}, subsample={share}"] = [sine_error(curve) for curve in history]
    figure, ax = plt.subplots(figsize=(8, 4), layout="constrained")
    for label, error in errors.items():
        ax.loglog(range(1, 301), error, label=label)
        print(label, _("→ lowest error {:.3f}, at round {}").format(min(error), np.argmin(error) + 1))
    ax.set(title=_("Error against the noiseless sine"), xlabel=_("Rounds"), ylabel=_("Mean squared error"))
    ax.legend()
    plt.show()

# %% The learning rate [markdown] question="shrinkage" points=4
# How does the best number of rounds change with the learning rate? Does a small rate, or subsampling, remove the need
# to stop in time? How would you choose the number of rounds on real data, where the true curve is unknown?
# BEGIN SOLUTION
# The best number of rounds grows roughly as one over the rate: about 20 at 0.1 and about 100 at 0.02. At rate 1 the
# model overfits within the first few rounds. Every curve turns upwards in the end, with subsampling too, so stopping
# still matters. On real data I would hold out a validation set or cross-validate, compute the error of every stage
# with staged_predict, and keep the round where it is lowest.
# END SOLUTION

# %% [markdown]
# ## 5. Classification: only the loss changes
#
# Each of these images is a row of 64 pixel values, with one of $K = 10$ labels. The data are the UCI *Optical
# Recognition of Handwritten Digits* (Alpaydin and Kaynak, 1998), as shipped with scikit-learn.

# %%
X_digits, y_digits = load_digits(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X_digits, y_digits, test_size=0.3, random_state=0)

figure, axes = plt.subplots(4, 11, figsize=(11, 5), layout="constrained")
for ax, pixels, label in zip(axes.flat, X_digits[:44], y_digits[:44], strict=True):
    ax.imshow(pixels.reshape(8, 8), cmap="gray_r")
    ax.set(title=str(label), xticks=[], yticks=[])
figure.suptitle(_("The first 44 digits, with their labels"))
plt.show()

# %% [markdown]
# Labels cannot be added up, but scores can. We keep one score $F_k(x)$ for each class, and the **softmax** turns a
# row's $K$ scores into probabilities:
#
# $$p_k = \frac{e^{F_k}}{\sum_{l=1}^K e^{F_l}}$$
#
# `np.exp(710)` already overflows. Subtracting the same number from all of a row's scores leaves $p$ unchanged, so
# subtract the row's largest score first.


# %% From scores to probabilities task="probabilities" points=4
def softmax_rows(scores):
    """Return the softmax of each row of scores. Both have shape (N, K). Scores may be huge, of either sign."""
    # BEGIN SOLUTION
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
    # END SOLUTION


# %%
with self_check("probabilities"):
    got = softmax_rows(np.log([[1.0, 1.0, 2.0], [1.0, 3.0, 6.0]]))
    assert np.allclose(got, [[0.25, 0.25, 0.5], [0.1, 0.3, 0.6]]), _(
        "Each row should be its exponentials over their sum."
    )
    got = softmax_rows(np.array([[1000.0, 1000.0], [-1000.0, -1000.0]]))
    assert np.allclose(got, 0.5), _("Equal scores should give equal probabilities, however large they are.")

# %% [markdown]
# Let $Y_{ik}$ be 1 if row $i$ has class $k$, and 0 otherwise. The loss is the cross-entropy
# $-\sum_k Y_{ik} \log p_{ik}$, and its negative gradient for score $k$ is again a residual, $r_{ik} = Y_{ik} - p_{ik}$.
# So even for classification the learners are *regression* trees. No formula gives a leaf's best value now, and we take
# one Newton step towards it. The lecture leaves these details to scikit-learn; they too are Friedman's.
#
# Start from $F_{0k} = \log(N_k / N)$, where $N_k$ counts the rows of class $k$. Then, for $m = 1, \dots, M$:
#
# 1. Compute the probabilities $p_{ik}$ **once**; all $K$ trees of this round share them.
# 2. For each class $k$, fit a fresh copy of the tree to $r_{ik}$, on all rows. Two classes also get two trees.
# 3. Give each leaf $j$ of that tree the value
#    $$\gamma_{jk} = \frac{K - 1}{K} \cdot \frac{\sum_{i \in j} r_{ik}}{\sum_{i \in j} p_{ik} (1 - p_{ik})}$$
# 4. Add $\nu\, \gamma_{jk}$ to $F_k(x)$, where $j$ is the leaf of $x$.
#
# The probabilities must stay finite even at `learning_rate=1000`. That takes the stable softmax, and a guard for a
# denominator that reaches zero: give that leaf the value 0, or add `1e-12` to every denominator. The rules of
# section 3 still hold.


# %% Boosting for K classes task="softmax" points=25
class SoftmaxBoost:
    """Gradient boosting of the cross-entropy, with K trees in each round.

    estimator is a DecisionTreeRegressor. The labels are any K >= 2 integers, not always 0, ..., K - 1.
    Probability columns follow the sorted labels. The predicted label is the most probable one; on a tie, any of them.
    """

    def __init__(self, estimator, n_estimators=20, learning_rate=0.1):
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate

    def fit(self, X, y):
        """Learn from X, of shape (N, d), and the labels y, of shape (N,). Return self.

        The grader counts the fits of estimator and its copies: make K in each round.
        """
        # BEGIN SOLUTION
        self.classes_ = np.unique(y)
        K = len(self.classes_)
        Y = (y[:, None] == self.classes_).astype(float)
        self.init_ = np.log(Y.mean(axis=0))
        self.rounds_ = []
        F = np.tile(self.init_, (len(y), 1))
        for _round in range(self.n_estimators):
            P = self._softmax(F)
            trees = []
            for k in range(K):
                r = Y[:, k] - P[:, k]
                tree = clone(self.estimator).fit(X, r)
                leaves = tree.apply(X)
                curvature = np.bincount(leaves, P[:, k] * (1 - P[:, k]))
                values = (K - 1) / K * np.bincount(leaves, r) / np.where(curvature > 1e-150, curvature, np.inf)
                F[:, k] += self.learning_rate * values[leaves]
                trees.append((tree, values))
            self.rounds_.append(trees)
        return self
        # END SOLUTION

    # BEGIN SOLUTION
    def _softmax(self, F):
        powers = np.exp(F - F.max(axis=1, keepdims=True))
        return powers / powers.sum(axis=1, keepdims=True)

    # END SOLUTION
    def staged_predict_proba(self, X):
        """Yield the probabilities after each round, each of shape (len(X), K)."""
        # BEGIN SOLUTION
        total = np.tile(self.init_, (len(X), 1))
        for trees in self.rounds_:
            total += self.learning_rate * np.column_stack([values[tree.apply(X)] for tree, values in trees])
            yield self._softmax(total)
        # END SOLUTION

    def predict_proba(self, X):
        """Return the probabilities after the last round, of shape (len(X), K)."""
        # BEGIN SOLUTION
        return list(self.staged_predict_proba(X))[-1]
        # END SOLUTION

    def staged_predict(self, X):
        """Yield the predicted labels after each round, each of shape (len(X),)."""
        # BEGIN SOLUTION
        for P in self.staged_predict_proba(X):
            yield self.classes_[P.argmax(axis=1)]
        # END SOLUTION

    def predict(self, X):
        """Return the predicted labels after the last round, of shape (len(X),)."""
        # BEGIN SOLUTION
        return list(self.staged_predict(X))[-1]
        # END SOLUTION


# %%
with self_check("softmax"):
    # Three classes of unequal sizes, cut from the sine's heights.
    y_bands = np.array([2, 5, 8])[np.digitize(y_sine, [-0.6, 0.4])]
    model = SoftmaxBoost(DecisionTreeRegressor(max_depth=1), n_estimators=5, learning_rate=0.3)
    assert model.fit(X_sine, y_bands) is model, _("fit should return self.")
    library = GradientBoostingClassifier(max_depth=1, n_estimators=5, learning_rate=0.3).fit(X_sine, y_bands)
    for method in ["staged_predict_proba", "predict_proba", "staged_predict", "predict"]:
        answers = [getattr(each, method)(x_grid) for each in [model, library]]
        got, wanted = (np.squeeze(list(answer) if "staged" in method else np.asarray(answer)) for answer in answers)
        agree = got.shape == wanted.shape and np.allclose(got, wanted, atol=1e-4)
        assert agree, _("{} should agree with scikit-learn's.").format(method)

    model = SoftmaxBoost(DecisionTreeRegressor(max_depth=2), n_estimators=2, learning_rate=1000).fit(X_sine, y_bands)
    assert np.isfinite(np.asarray(model.predict_proba(x_grid))).all(), _(
        "At rate 1000 the probabilities are not finite."
    )

# %% [markdown]
# The lecture ends with accuracy against the number of rounds, for trees of depth 4. It trains a new model for each of
# 1, 3, ..., 199 rounds, 10,000 rounds in all. But a model's first $m$ rounds *are* the model with $m$ rounds, so one
# fit and `staged_predict` draw the same curve for a fiftieth of the work. It still grows 1,990 trees: allow 30 seconds.

# %%
with experiment():
    model = SoftmaxBoost(DecisionTreeRegressor(max_depth=4, random_state=0), n_estimators=199).fit(X_train, y_train)
    library = GradientBoostingClassifier(max_depth=4, n_estimators=25, random_state=0).fit(X_train, y_train)
    figure, ax = plt.subplots(figsize=(8, 4), layout="constrained")
    for label, each, images, truth, style in [
        (_("Yours, training set"), model, X_train, y_train, "-"),
        (_("Yours, test set"), model, X_test, y_test, "-"),
        (_("scikit-learn, test set (25 rounds)"), library, X_test, y_test, "k:"),
    ]:
        accuracy = [np.mean(np.ravel(guess) == truth) for guess in each.staged_predict(images)]
        ax.plot(range(1, len(accuracy) + 1, 2), accuracy[::2], style, label=label)
        print(label, {m: round(float(accuracy[m - 1]), 3) for m in [1, 11, 25, 49, 99, 199] if m <= len(accuracy)})
    ax.set(title=_("Accuracy on the digits"), xlabel=_("Rounds"), ylabel=_("Accuracy"))
    ax.legend()
    plt.show()

# %% Accuracy against rounds [markdown] question="digits" points=4
# About when does the training accuracy reach 1, and what does the test accuracy do from then on? Why can the model
# still change when it already classifies every training image correctly? How many rounds would you use?
# BEGIN SOLUTION
# The training accuracy reaches 1 after some 25 rounds. The test accuracy keeps rising slowly, and levels off between
# 0.95 and 0.96 before round 100, without the clear overfitting of the noisy sine. The trees follow the gradient of the
# cross-entropy, which is not zero while the true class has a probability below 1, so they keep widening the margins.
# About 100 rounds are enough, since more only cost time; the choice should be made on validation data.
# END SOLUTION
