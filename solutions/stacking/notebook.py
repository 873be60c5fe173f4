# %% [markdown]
# # Voting and stacking
#
# Boosting combines many copies of one weak learner. Here you combine a few *different* models, in the hope that each
# is right where another is wrong. **Voting** combines them by a fixed rule. **Stacking** has two layers: the first
# holds the models, and the second is one more model, which *learns* how to combine their answers.
#
# You will write both, and find out why the second layer must be trained with care. The topic and the sine experiment
# come from the lecture "Boosting" by Julián D. Arias Londoño (Universidad de Antioquia, 2020).
#
# Your code may use NumPy, `clone` and anything in `sklearn.model_selection`. It may not hand the job to
# `sklearn.ensemble`: a class that does earns no points. Using that module in other cells, to compare, is fine.

# %% tags=["setup"]
from copy import deepcopy

import matplotlib.pyplot as plt
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.datasets import load_digits
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_predict, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def load_sine():
    """The lecture's data: 80 sorted points of a sine, every fifth one with noise."""
    generator = np.random.RandomState(1)
    X = np.sort(5 * generator.rand(80, 1), axis=0)
    y = np.sin(X).ravel()
    y[::5] += 3 * (0.5 - generator.rand(16))
    return X, y


def split_digits():
    """Images of 8 by 8 pixels: 70% to train and 30% to test."""
    return train_test_split(*load_digits(return_X_y=True), test_size=0.3, random_state=0)


# %% [markdown]
# ## 1. Different models make different mistakes
#
# We train three unlike classifiers on handwritten digits, and mark the test images that each one gets wrong.

# %%
from sklearn.ensemble import RandomForestRegressor, StackingClassifier, StackingRegressor, VotingClassifier
from sklearn.neighbors import KNeighborsClassifier

X_train, X_test, y_train, y_test = split_digits()
classifiers = [
    (_("tree"), DecisionTreeClassifier(max_depth=8, random_state=0)),
    (_("naive Bayes"), GaussianNB()),
    (_("neighbours"), KNeighborsClassifier(n_neighbors=15)),
]
guesses = {name: clone(model).fit(X_train, y_train).predict(X_test) for name, model in classifiers}
accuracies = {name: np.mean(guess == y_test) for name, guess in guesses.items()}

plt.figure(figsize=(9, 2.5))
plt.eventplot([np.flatnonzero(guess != y_test) for guess in guesses.values()], linelengths=0.8)
plt.yticks(range(3), [f"{name} ({accuracy:.1%})" for name, accuracy in accuracies.items()])
plt.xlabel(_("Test image"))
plt.ylabel(_("Model (accuracy)"))
plt.title(_("Each stroke is a mistake"))
plt.show()

# %% [markdown]
# Most mistakes are made by one model alone, so the other two can outvote it. The simplest rule is the **hard vote**:
# each of the $M$ models $f_m$ names a class, and the class with the most votes wins.
#
# $$\hat y(x) = \arg\max_k \sum_{m=1}^M \mathbb{1}[f_m(x) = k]$$


# %% Warm-up: a hard vote task="majority_vote" points=5
def majority_vote(predictions):
    """Return the most voted label for each sample, as an array of shape (N,).

    predictions has shape (M, N): row m holds the labels that model m gave to the N samples.
    Labels are integers, never negative, but not necessarily 0, 1, 2...
    A tie goes to the smallest of the tied labels.
    """
    # BEGIN SOLUTION
    labels = np.unique(predictions)
    votes = (predictions[:, :, None] == labels).sum(axis=0)
    return labels[votes.argmax(axis=1)]
    # END SOLUTION


# %%
with self_check("majority_vote"):
    winners = majority_vote(np.array([[4, 7, 7, 9], [4, 4, 9, 7], [7, 7, 9, 4]]))
    assert np.shape(winners) == (4,), _("There should be one winner for each column.")
    assert list(winners)[:3] == [4, 7, 9], _("The first three winners should be 4, 7 and 9.")
    assert list(winners)[3] == 4, _("The last column is a tie, which goes to the smallest label, 4.")

# %% [markdown]
# ## 2. Soft voting
#
# A hard vote throws away how sure each model is. Suppose that three models give class A the probabilities 0.45, 0.45
# and 0.9, and class B the rest. B wins the hard vote by two to one, although its two voters are nearly undecided.
# The **soft vote** averages the probabilities $p_m$, which gives A 0.6:
#
# $$p(k \mid x) = \frac{1}{M} \sum_{m=1}^M p_m(k \mid x), \qquad \hat y(x) = \arg\max_k p(k \mid x)$$
#
# All three classes of this notebook follow scikit-learn's conventions, and these are graded:
#
# - `estimators` is a list of `(name, estimator)` pairs, of any length. An estimator may be of any kind: count only on
#   its `fit`, its `predict` and, for a classifier, its `predict_proba` and `classes_`.
# - The estimators belong to the caller. Fit copies (`clone` makes one), and leave the originals unfitted.
# - `fit(X, y)` gets NumPy arrays of shapes `(N, d)` and `(N,)`, does not change them, forgets any earlier fit and
#   returns `self`.
# - There are $K \ge 2$ labels, not necessarily $0, \dots, K-1$. Column $k$ of `predict_proba` belongs to the $k$-th
#   label in sorted order, and `predict` returns labels. A tie may go to either label.


# %% Soft voting task="voting" points=15
class SoftVoting:
    """A classifier that averages the probabilities of several classifiers."""

    def __init__(self, estimators):
        self.estimators = estimators

    def fit(self, X, y):
        """Fit a copy of each estimator on all of X and y. Return self."""
        # BEGIN SOLUTION
        self.classes_ = np.unique(y)
        self.estimators_ = [clone(estimator).fit(X, y) for name, estimator in self.estimators]
        return self
        # END SOLUTION

    def predict_proba(self, X):
        """Return the mean of the estimators' probabilities, of shape (len(X), K)."""
        # BEGIN SOLUTION
        return np.mean([estimator.predict_proba(X) for estimator in self.estimators_], axis=0)
        # END SOLUTION

    def predict(self, X):
        """Return the label with the highest mean probability, of shape (len(X),)."""
        # BEGIN SOLUTION
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
        # END SOLUTION


# %%
with self_check("voting"):
    # Adding 10 to the digits shows whether predict returns labels or column numbers.
    voters = [(name, clone(model)) for name, model in classifiers[1:]]
    mine = SoftVoting(estimators=voters)
    assert mine.fit(X_train, y_train + 10) is mine, _("fit should return self.")
    assert not hasattr(voters[0][1], "classes_"), _("The given estimators should stay unfitted.")
    theirs = VotingClassifier(voters, voting="soft").fit(X_train, y_train + 10).predict_proba(X_test)
    assert np.shape(mine.predict_proba(X_test)) == (540, 10), _("There should be a column for each class.")
    assert np.allclose(mine.predict_proba(X_test), theirs, atol=1e-4), _("The result differs from scikit-learn's.")
    assert np.mean(np.ravel(mine.predict(X_test)) == y_test + 10) > 0.8, _("predict should return labels.")

# %% [markdown]
# Is a committee better than its members? The table also shows how sure each member is *when it is wrong*: the mean
# probability that it gives to its own wrong answers.

# %%
for name, model in classifiers:
    sureness = clone(model).fit(X_train, y_train).predict_proba(X_test).max(axis=1)
    when_wrong = sureness[guesses[name] != y_test].mean()
    print(f"{name:>14}: {accuracies[name]:.1%}", _("(sureness when wrong: {value:.2f})").format(value=when_wrong))
with experiment():
    accuracies[_("hard vote")] = np.mean(majority_vote(np.array(list(guesses.values()))) == y_test)
with experiment():
    committee = SoftVoting(estimators=classifiers).fit(X_train, y_train)
    accuracies[_("soft vote")] = np.mean(np.ravel(committee.predict(X_test)) == y_test)
for name in list(accuracies)[3:]:
    print(f"{name:>14}: {accuracies[name]:.1%}")

# %% A committee and its best member [markdown] question="committee" points=3
# Does the soft vote beat the best single model? Explain the result with the accuracies and with how sure each model
# is when it is wrong.
# BEGIN SOLUTION
# No. It beats the tree and naive Bayes, but stays below the neighbours. The mean gives every model the same say,
# although two of the three are much weaker. Those two are also very sure when they are wrong, so one of their
# mistakes weighs almost as much as a right answer, and the good model, whose probabilities are more moderate, can be
# overruled. A fixed rule cannot learn whom to trust.
# END SOLUTION

# %% [markdown]
# ## 3. Whom to trust? Out-of-fold predictions
#
# Stacking replaces the fixed rule by a **final learner**, whose features are the answers of the **base learners**.
# We turn to regression, where this can be drawn. These are the lecture's three base learners on its sine data.

# %%
X_sine, y_sine = load_sine()
grid = np.arange(0, 5, 0.01)[:, None]
regressors = [
    (_("tree of depth 3"), DecisionTreeRegressor(max_depth=3, random_state=0)),
    (_("tree of depth 5"), DecisionTreeRegressor(max_depth=5, random_state=0)),
    (_("line"), LinearRegression()),
]


def draw_sine(title, models):
    """Draw fitted models over the data, each with its mean squared error against the noiseless sine."""
    plt.figure(figsize=(9, 4))
    plt.scatter(X_sine, y_sine, s=15, color="gray", label=_("training data"))
    for name, model in models.items():
        curve = np.ravel(model.predict(grid))
        plt.plot(grid, curve, label=f"{name} (MSE {np.mean((curve - np.sin(grid[:, 0])) ** 2):.3f})")
    plt.gca().set(title=title, xlabel="x", ylabel="y")
    plt.legend()
    plt.show()


draw_sine(_("The first layer"), {name: clone(model).fit(X_sine, y_sine) for name, model in regressors})

# %% [markdown]
# The deep tree chases the noisy points. On its own training rows it looks like the best of the three, yet it is
# further from the sine than the shallow one. The final learner must see how each model does on rows that are *new* to
# it.
#
# Cross-validation provides that without giving up any data. A splitter divides the rows into folds. If row $i$ is in
# fold $c(i)$, and $f^{(-c)}$ is the model fitted on all folds but $c$, the **out-of-fold prediction** for that row is
#
# $$z_i = f^{(-c(i))}(x_i)$$
#
# `cv.split(X, y)` yields one pair of index arrays for each fold: the rows to train on, and the rows held out. Every
# row is held out exactly once. scikit-learn's `cross_val_predict` does this job and is allowed, but you will learn
# more by writing the loop once.


# %% Warm-up: out-of-fold predictions task="out_of_fold" points=10
def out_of_fold(estimator, X, y, cv):
    """Return a regressor's out-of-fold predictions, of shape (N,), in the order of the rows of X.

    X has shape (N, d) and y has shape (N,). y may hold integers; the predictions keep their decimals.
    Take the folds from cv.split(X, y), as some splitters need y, and leave estimator unfitted.
    """
    # BEGIN SOLUTION
    predictions = np.zeros(len(X))
    for train, held_out in cv.split(X, y):
        predictions[held_out] = clone(estimator).fit(X[train], y[train]).predict(X[held_out])
    return predictions
    # END SOLUTION


# %%
shuffled = KFold(n_splits=5, shuffle=True, random_state=0)
with self_check("out_of_fold"):
    line = LinearRegression()
    result = out_of_fold(line, X_sine, y_sine, shuffled)
    assert np.size(result) == 80, _("There should be one prediction for each row.")
    assert not hasattr(line, "coef_"), _("The given estimators should stay unfitted.")
    theirs = cross_val_predict(line, X_sine, y_sine, cv=shuffled)
    assert np.allclose(np.ravel(result), theirs, atol=1e-4), _("The result differs from scikit-learn's.")

# %% [markdown]
# Let a linear regression combine the three models. Its coefficients show whom it trusts: first when it learns from
# their predictions on their own training rows, then when it learns from out-of-fold ones.

# %%
with experiment():
    tables = {
        _("on their own training rows"): [clone(m).fit(X_sine, y_sine).predict(X_sine) for name, m in regressors],
        _("out of fold"): [out_of_fold(m, X_sine, y_sine, shuffled) for name, m in regressors],
    }
    plt.figure(figsize=(7, 3.5))
    for shift, (label, table) in zip([-0.2, 0.2], tables.items(), strict=True):
        trust = LinearRegression().fit(np.column_stack(table), y_sine).coef_
        plt.bar_label(plt.bar(np.arange(3) + shift, trust, width=0.4, label=label), fmt="%.2f")
    plt.xticks(range(3), [name for name, model in regressors])
    plt.margins(y=0.15)
    plt.gca().set(title=_("Whom the final learner trusts"), xlabel=_("Base learner"), ylabel=_("Coefficient"))
    plt.legend(title=_("Predictions made"))
    plt.show()

# %% Trusting the wrong model [markdown] question="leakage" points=4
# Which model does the final learner trust in each case? Why do the two cases differ, and which combination do you
# expect to do better on new data?
# BEGIN SOLUTION
# With predictions on the training rows, all the weight goes to the tree of depth 5: it has memorised much of the
# noise, so its predictions nearly are y, and the target leaks into the feature. Out of fold, that memory is useless,
# the deep tree loses its weight, and the shallow tree takes over. The second combination should do better,
# because out-of-fold predictions err as predictions on new data do.
# END SOLUTION

# %% [markdown]
# ## 4. A stacked regressor
#
# With base learners $f_1, \dots, f_M$ and a final learner $g$:
#
# 1. Build the table $Z$ of **meta features**, of shape $(N, M)$, from out-of-fold predictions:
#    $Z_{im} = f_m^{(-c(i))}(x_i)$.
# 2. Fit $g$ on $Z$ and $y$. It sees nothing else: no column of $X$.
# 3. Fit every base learner once more, on **all** rows. The folds' models have done their job.
#
# The prediction for a new $x$ passes through both layers:
#
# $$\hat y(x) = g\big(f_1(x), \dots, f_M(x)\big)$$
#
# The lecture describes the two layers; steps 1 and 3 spell out how scikit-learn trains them. The conventions of
# section 2 hold for `final_estimator` too. You may call your own `out_of_fold`.


# %% Stacked regressor task="stacked_regressor" points=25
class StackedRegressor:
    """Base regressors under a final regressor that learns to combine them.

    cv is a splitter, such as KFold: take the folds from cv.split(X, y).
    y may hold integers; the predictions keep their decimals.
    The meta features may come in any order, as long as fit and predict use the same one.
    """

    def __init__(self, estimators, final_estimator, cv):
        self.estimators = estimators
        self.final_estimator = final_estimator
        self.cv = cv

    def fit(self, X, y):
        """Fit a copy of final_estimator on out-of-fold predictions, and the bases on all rows. Return self."""
        # BEGIN SOLUTION
        features = np.zeros((len(X), len(self.estimators)))
        for train, held_out in self.cv.split(X, y):
            models = self._fit_bases(X[train], y[train])
            features[held_out] = self._features(models, X[held_out])
        self.final_estimator_ = clone(self.final_estimator).fit(features, y)
        self.estimators_ = self._fit_bases(X, y)
        return self
        # END SOLUTION

    def predict(self, X):
        """Return the final learner's prediction from the bases' predictions, of shape (len(X),)."""
        # BEGIN SOLUTION
        return self.final_estimator_.predict(self._features(self.estimators_, X))
        # END SOLUTION

    # BEGIN SOLUTION
    def _fit_bases(self, X, y):
        return [clone(estimator).fit(X, y) for name, estimator in self.estimators]

    def _features(self, models, X):
        return np.column_stack([model.predict(X) for model in models])

    # END SOLUTION


# %%
with self_check("stacked_regressor"):
    bases, top = [(name, clone(model)) for name, model in regressors], LinearRegression()
    mine = StackedRegressor(estimators=bases, final_estimator=top, cv=shuffled)
    assert mine.fit(X_sine, y_sine) is mine, _("fit should return self.")
    assert not hasattr(top, "coef_") and not hasattr(bases[2][1], "coef_"), _(
        "The given estimators should stay unfitted."
    )
    theirs = StackingRegressor(bases, top, cv=shuffled).fit(X_sine, y_sine).predict(grid)
    assert np.size(mine.predict(grid)) == 500, _("There should be one prediction for each row.")
    assert np.allclose(np.ravel(mine.predict(grid)), theirs, atol=1e-4), _("The result differs from scikit-learn's.")

# %% [markdown]
# Now the lecture's experiment: the three models under a random forest of 10 trees. We add a linear regression as a
# second final learner, to compare, and we shuffle the folds, which scikit-learn does not do by default. The second
# figure shows why. (A forest is sensitive to the order of rows and columns, so your curves may differ a little from a
# classmate's.)

# %%
with experiment():
    finals = {
        _("under a forest"): RandomForestRegressor(n_estimators=10, random_state=0),
        _("under a linear regression"): LinearRegression(),
    }
    for title, folds in [
        (_("Stacking with shuffled folds"), shuffled),
        (_("Stacking with unshuffled folds"), KFold(5)),
    ]:
        stacks = {
            name: StackedRegressor(estimators=regressors, final_estimator=final, cv=folds).fit(X_sine, y_sine)
            for name, final in finals.items()
        }
        draw_sine(title, stacks)

# %% Shuffling the folds [markdown] question="shuffling" points=4
# Compare the errors in the two figures. The rows of the sine data are sorted by $x$. What does a held-out fold look
# like without shuffling, and why does that mislead the final learner?
# BEGIN SOLUTION
# Both stacks are clearly worse without shuffling. Each held-out fold is then a whole interval of x in which the base
# learners saw no point, so they must extrapolate or bridge a gap, and the trees answer with a flat value. The final
# learner learns to correct those errors. But the refitted bases have seen every interval and do not make them, so the
# features in training are unlike those in prediction, and the learned correction does harm.
# END SOLUTION

# %% [markdown]
# ## 5. A stacked classifier
#
# The three steps stay the same. What changes is the meta features: as in soft voting, probabilities say more than
# labels. Each base learner contributes its $K$ out-of-fold probabilities, so $Z$ has shape $(N, MK)$:
#
# $$Z_{i,(m,k)} = p_m^{(-c(i))}(k \mid x_i)$$
#
# The final learner is a classifier, and both the probabilities and the labels that you return are its own.


# %% Stacked classifier task="stacked_classifier" points=30
class StackedClassifier:
    """Base classifiers under a final classifier that learns from their probabilities.

    cv is a splitter, such as StratifiedKFold: take the folds from cv.split(X, y).
    You may assume that every training part holds every class.
    Each base gives K meta features. With two classes one column determines the other, so keep one or both.
    The meta features may come in any order, as long as fit and predict use the same one.
    """

    def __init__(self, estimators, final_estimator, cv):
        self.estimators = estimators
        self.final_estimator = final_estimator
        self.cv = cv

    def fit(self, X, y):
        """Fit a copy of final_estimator on out-of-fold probabilities, and the bases on all rows. Return self."""
        # BEGIN SOLUTION
        self.classes_ = np.unique(y)
        features = np.zeros((len(X), len(self.estimators) * len(self.classes_)))
        for train, held_out in self.cv.split(X, y):
            models = self._fit_bases(X[train], y[train])
            features[held_out] = self._features(models, X[held_out])
        self.final_estimator_ = clone(self.final_estimator).fit(features, y)
        self.estimators_ = self._fit_bases(X, y)
        return self
        # END SOLUTION

    def predict_proba(self, X):
        """Return the final learner's probabilities, of shape (len(X), K), with columns in sorted label order."""
        # BEGIN SOLUTION
        return self.final_estimator_.predict_proba(self._features(self.estimators_, X))
        # END SOLUTION

    def predict(self, X):
        """Return the most probable label, of shape (len(X),)."""
        # BEGIN SOLUTION
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
        # END SOLUTION

    # BEGIN SOLUTION
    def _fit_bases(self, X, y):
        return [clone(estimator).fit(X, y) for name, estimator in self.estimators]

    def _features(self, models, X):
        return np.hstack([model.predict_proba(X) for model in models])

    # END SOLUTION


# %%
stratified = StratifiedKFold(n_splits=5, shuffle=True, random_state=0)
with self_check("stacked_classifier"):
    bases, top = [(name, clone(model)) for name, model in classifiers[1:]], LogisticRegression(tol=1e-6, max_iter=1000)
    mine = StackedClassifier(estimators=bases, final_estimator=top, cv=stratified)
    assert mine.fit(X_train, y_train + 10) is mine, _("fit should return self.")
    assert not hasattr(top, "coef_") and not hasattr(bases[0][1], "classes_"), _(
        "The given estimators should stay unfitted."
    )
    theirs = StackingClassifier(bases, top, cv=stratified).fit(X_train, y_train + 10).predict_proba(X_test)
    assert np.shape(mine.predict_proba(X_test)) == (540, 10), _("There should be a column for each class.")
    assert np.allclose(mine.predict_proba(X_test), theirs, atol=0.01), _("The result differs from scikit-learn's.")
    assert np.mean(np.ravel(mine.predict(X_test)) == y_test + 10) > 0.8, _("predict should return labels.")

# %% [markdown]
# Back to the committee of section 2. Can a learned rule do what the fixed ones could not?

# %%
with experiment():
    stack = StackedClassifier(estimators=classifiers, final_estimator=LogisticRegression(max_iter=1000), cv=stratified)
    accuracies[_("stacking")] = np.mean(np.ravel(stack.fit(X_train, y_train).predict(X_test)) == y_test)
    plt.figure(figsize=(7, 3.5))
    plt.bar_label(plt.barh(list(accuracies), [100 * (1 - value) for value in accuracies.values()]), fmt="%.1f")
    plt.gca().invert_yaxis()
    plt.margins(x=0.1)
    plt.gca().set(title=_("Fixed rules and a learned rule"), xlabel=_("Test error (%)"), ylabel=_("Model"))
    plt.show()

# %% What a learned rule buys [markdown] question="learned_rule" points=4
# Compare stacking with the two votes and with the best single model. What can its final learner do that a vote cannot?
# How many fits did it cost, and was that worth it here? (One test image is about 0.2% of the test set.)
# BEGIN SOLUTION
# Stacking clearly beats both votes and is about level with the neighbours: a gap of a few images is within chance. Its
# final learner weighs each model, class by class, by how well it did out of fold, so the two weak models no longer
# drag the good one down. It cost 3 x 5 fits for the folds, 3 on all rows and 1 final fit: 19, against 3 for a vote.
# Here the neighbours alone do as well; stacking pays when the models are comparably good and err in different places.
# END SOLUTION
