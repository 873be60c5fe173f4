g1:
  task: tree_boost
  about: Starts from 0
  hint: >-
    Your model starts from 0, as in the lecture. TreeBoost starts from the constant of lowest loss, which is the mean
    of y for the squared loss and its median for the absolute loss.
  edits:
    - old: "best_constant(y)"
      new: "0.0"

g2:
  task: tree_boost
  about: Starts from the mean with the absolute loss
  hint: >-
    You start from the mean with both losses. The constant with the lowest absolute error is the median.
  edits:
    - old: "best_constant(y)"
      new: "np.mean(y)"

g3:
  task: tree_boost
  about: Fits the gradient, not its negative
  hint: >-
    Your sign is reversed, so you have the gradient, which points uphill. The negative gradient subtracts the
    prediction from the target.
  edits:
    - old: "gradient[rows])"
      new: "-gradient[rows])"

g4:
  task: tree_boost
  about: Fits the residuals with the absolute loss
  hint: >-
    You use the residuals themselves with the absolute loss. Its negative gradient is only their sign.
  edits:
    - old: "np.where(residuals >= 0, 1.0, -1.0)"
      new: "residuals"

g5:
  task: tree_boost
  about: Leaves keep the mean of the signs
  hint: >-
    Your predictions add the tree's own output, a mean of signs, which says nothing about how far to go. Each leaf
    needs the median of its residuals, both in `fit` and when predicting. `tree.predict` knows nothing of values that
    you keep outside the tree.
  edits:
    - old: "best_constant(residuals[rows][leaves[rows] == leaf])"
      new: "tree.tree_.value[leaf, 0, 0]"

g6:
  task: tree_boost
  about: Leaf means with the absolute loss
  hint: >-
    Each leaf takes the mean of its residuals, also with the absolute loss. That loss needs their median.
  edits:
    - old: "best_constant(residuals[rows][leaves[rows] == leaf])"
      new: "np.mean(residuals[rows][leaves[rows] == leaf])"

g7:
  task: tree_boost
  about: The learning rate is missing from fit
  hint: >-
    You apply the learning rate when predicting, but `fit` takes full steps, so later learners correct another model
    than the one that predicts. Shrink the update in `fit` too.
  edits:
    - old: "F + self.learning_rate * "
      new: "F + "

g8:
  task: tree_boost
  about: The learning rate is missing from the prediction
  hint: >-
    The learning rate is missing when you predict. Multiply each learner's contribution by it there too, as `fit`
    does.
  edits:
    - old: "total + self.learning_rate * "
      new: "total + "

g9:
  task: tree_boost
  about: The start is missing from the prediction
  hint: >-
    Your prediction adds up the trees but leaves out the starting value F0. Begin the sum from it, as `fit` does.
  edits:
    - old: "np.full(len(X), self.init_)"
      new: "np.zeros(len(X))"

g10:
  task: line_search
  about: The lecture's minus sign in the line search
  hint: >-
    Your step has the best length but the wrong sign, so it moves uphill. That happens when the search and the update
    disagree on the sign, as the lecture's do. Use F + gamma * f in both.
  edits:
    - old: "residuals - gamma * f"
      new: "residuals + gamma * f"

g11:
  task: line_search
  about: The line search is confined to [0, 1]
  hint: >-
    Your search stops at gamma = 1. With the absolute loss gamma has the units of y and can be well above 1, so widen
    the interval.
  edits:
    - old: "** power)).x"
      new: "** power), bounds=(0, 1), method='bounded').x"

g12:
  task: line_search
  about: The least-squares gamma with the absolute loss
  hint: >-
    Your gamma minimises the squared loss even when the loss is absolute. The search has to minimise the loss that is
    being boosted.
  edits:
    - old: "minimize_scalar(lambda gamma: np.sum(np.abs(residuals - gamma * f) ** power)).x"
      new: "residuals @ f / (f @ f)"

g13:
  task: tree_boost
  about: Every stage is the same array
  hint: >-
    You hand out one array and keep changing it, so the stages that were kept all turn into the last. Yield a copy, or
    write `F = F + step` in place of `F += step`.
  edits:
    - old: "total = total + "
      new: "total += "

g14:
  task: tree_boost
  about: Subsamples with replacement
  hint: >-
    You draw with replacement, so some rows repeat. Draw distinct rows, for example with `replace=False`.
  edits:
    - old: "replace=False"
      new: "replace=True"

g15:
  task: tree_boost
  about: The same subsample in every round
  hint: >-
    Every round uses the same rows. The draw belongs inside the loop, and the seeding of the generator before it.
  edits:
    - old: "generator.choice"
      new: "np.random.default_rng(self.random_state).choice"

g16:
  task: tree_boost
  about: Updates F on the subsample only
  hint: >-
    You update F only on the rows that were drawn. The new tree changes the prediction for every row, so update them
    all.
  edits:
    - old: "F = F + self.learning_rate * values[leaves]"
      new: "F[rows] += self.learning_rate * values[leaves[rows]]"

g17:
  task: tree_boost
  about: Leaf values from all rows
  hint: >-
    Your leaf values come from all the training rows. Compute them from that round's subsample alone.
  edits:
    - old: "best_constant(residuals[rows][leaves[rows] == leaf])"
      new: "best_constant(residuals[leaves == leaf])"

g18:
  task: tree_boost
  about: Ignores subsample
  hint: >-
    Every tree sees every row, so `subsample` has no effect. Draw that share of the rows in each round, and fit the
    tree on them.
  edits:
    - old: "generator.choice(len(y), round(self.subsample * len(y)), replace=False)"
      new: "np.arange(len(y))"

c1:
  task: softmax
  about: No (K - 1) / K
  hint: >-
    Your leaf values lack the factor (K - 1) / K, so every step is too long. Multiply the Newton step by it.
  edits:
    - old: "(K - 1) / K * "
      new: ""

c2:
  task: softmax
  about: No Newton step
  hint: >-
    Your predictions use each leaf's mean residual, which is what `tree.predict` gives. The Newton step divides the
    sum of the residuals by the sum of p(1 - p). Use that value both in `fit` and when predicting.
  edits:
    - old: "P[:, k] * (1 - P[:, k]))"
      new: "np.ones(len(y)))"

c3:
  task: softmax
  about: Recomputes the softmax between classes
  hint: >-
    You recompute the probabilities after each class's tree. Compute them once a round, before the loop over the
    classes.
  edits:
    - old: "r = Y[:, k]"
      new: "P = self._softmax(F)\n                r = Y[:, k]"

c4:
  task: softmax
  about: A sigmoid for each class
  hint: >-
    You put each score through its own sigmoid. Use the softmax, which divides a row's exponentials by their sum, so
    that the classes compete.
  edits:
    - old: "powers / powers.sum(axis=1, keepdims=True)"
      new: "1 / (1 + np.exp(-F))"

c5:
  task: softmax
  about: Starts from equal scores
  hint: >-
    Your classes all start equally likely. Start each score at the logarithm of its class's frequency.
  edits:
    - old: "np.log(Y.mean(axis=0))"
      new: "np.zeros(K)"

c6:
  task: softmax
  about: Softmax over the rows
  hint: >-
    Your softmax makes each column add up to 1. It is each row's classes that must, so use `axis=1`.
  edits:
    - old: "F.max(axis=1"
      new: "F.max(axis=0"
    - old: "powers.sum(axis=1"
      new: "powers.sum(axis=0"

c7:
  task: softmax
  about: The softmax overflows
  hint: >-
    Your exponentials leave the range of a float when the scores are huge. Subtract each row's own largest score
    before `exp`.
  edits:
    - old: "F - F.max(axis=1, keepdims=True)"
      new: "F"

z1:
  task: tree_boost
  about: Wraps sklearn.ensemble
  hint: >-
    The task is to write the boosting loop yourself. Keep `sklearn.ensemble` for the cells that compare results.
  edits:
    - old: "self.rounds_ = []"
      new: "from sklearn.ensemble import GradientBoostingRegressor\n        self.model_ = GradientBoostingRegressor(n_estimators=self.n_estimators).fit(X, y)\n        self.rounds_ = []"

z2:
  task: tree_boost
  about: Builds its own trees
  hint: >-
    You build trees of your own. Make each learner with `clone(self.estimator)`, so that the caller decides what it
    is.
  edits:
    - old: "clone(self.estimator)"
      new: "DecisionTreeRegressor(max_depth=self.estimator.max_depth)"

z3:
  task: tree_boost
  about: Stored predictions
  hint: >-
    Your predictions stay the same whatever y the model was fitted on. They have to be computed from the fitted
    learners.
  edits:
    - old: "yield total"
      new: "yield np.sin(X[:, 0])"

z4:
  task: tree_boost
  about: A second fit keeps the old trees
  hint: >-
    A second `fit` adds its learners to those of the first. Create the empty list at the start of `fit`, not in
    `__init__`.
  edits:
    - old: "\n        self.rounds_ = []"
      new: ""
    - old: "self.learning_rate = learning_rate"
      new: "self.learning_rate = learning_rate\n        self.rounds_ = []"

rate_ignored:
  task: tree_boost
  about: Ignores the learning rate
  hint: >-
    Your steps are at full length, so the learning rate has no effect. Find the best step first, then multiply it by
    the rate, in `fit` and when predicting.
  edits:
    - old: "F + self.learning_rate * "
      new: "F + "
    - old: "total + self.learning_rate * "
      new: "total + "

stale_residuals:
  task: tree_boost
  about: Never updates F
  hint: >-
    Your second round gets the same targets as the first. Check that F changes after each round, and that each learner
    is fitted to the negative gradient at the current F.
  edits:
    - old: "F = F + self.learning_rate * values[leaves]"
      new: "pass"

not_from_zero:
  task: line_search
  about: The line search starts from the best constant
  hint: >-
    You start from the best constant, as TreeBoost does. This class follows the lecture and starts from F = 0.
  edits:
    - old: "F = np.zeros(len(y))"
      new: "F = np.full(len(y), self.init_)"
    - old: "self.rounds_ = []"
      new: "self.rounds_, self.init_ = [], y.mean()"
    - old: "np.zeros(len(X))"
      new: "np.full(len(X), self.init_)"

no_search:
  task: line_search
  about: No line search
  hint: >-
    Your predictions add each learner as if its gamma were 1. That suits the squared loss, but the absolute loss needs
    the gamma of the line search, both in `fit` and when predicting.
  edits:
    - old: "minimize_scalar(lambda gamma: np.sum(np.abs(residuals - gamma * f) ** power)).x"
      new: "1.0"

one_learner:
  task: line_search
  about: Refits one learner in every round
  hint: >-
    Several of your stored learners are one object, which remembers only its last fit. Clone the estimator for each
    new learner.
  edits:
    - old: "clone(self.estimator)"
      new: "self.estimator"

priors_without_log:
  task: softmax
  about: Starts from the frequencies, without the logarithm
  hint: >-
    You use the class frequencies as scores. Take their logarithm, so that the softmax gives the frequencies back.
  edits:
    - old: "np.log(Y.mean(axis=0))"
      new: "Y.mean(axis=0)"

class_index:
  task: softmax
  about: Predicts the column, not the label
  hint: >-
    You return the position of the best column. Look that position up in the sorted labels, which need not be 0, ...,
    K - 1.
  edits:
    - old: "self.classes_[P.argmax(axis=1)]"
      new: "P.argmax(axis=1)"

zero_denominator:
  task: softmax
  about: Divides by zero in a leaf
  hint: >-
    Once a leaf's probabilities are all 0 or 1, its sum of p(1 - p) is zero and you divide by it. Give that leaf the
    value 0, or add 1e-12 to the denominator.
  edits:
    - old: "np.where(curvature > 1e-150, curvature, np.inf)"
      new: "curvature"

first_rows:
  task: tree_boost
  about: Shuffles only the first rows
  hint: >-
    Every round uses the first rows of X. Draw each subsample at random from all N rows.
  edits:
    - old: "generator.choice(len(y), round(self.subsample * len(y)), replace=False)"
      new: "generator.permutation(round(self.subsample * len(y)))"

# The same mistakes in the other tasks.

g3_line_search:
  task: line_search
  about: g3 in line_search
  same_as: g3
  edits:
    - old: "fit(X, gradient)"
      new: "fit(X, -gradient)"

g4_line_search:
  task: line_search
  about: g4 in line_search
  same_as: g4
  edits:
    - old: "np.sign(y - F)"
      new: "y - F"

g7_line_search:
  task: line_search
  about: g7 in line_search
  same_as: g7
  edits:
    - old: "F + self.learning_rate * "
      new: "F + "

g8_line_search:
  task: line_search
  about: g8 in line_search
  same_as: g8
  edits:
    - old: "total + self.learning_rate * "
      new: "total + "

g13_line_search:
  task: line_search
  about: g13 in line_search
  same_as: g13
  edits:
    - old: "total = total + "
      new: "total += "

rate_ignored_line_search:
  task: line_search
  about: rate_ignored in line_search
  same_as: rate_ignored
  edits:
    - old: "F + self.learning_rate * "
      new: "F + "
    - old: "total + self.learning_rate * "
      new: "total + "

z1_line_search:
  task: line_search
  about: z1 in line_search
  same_as: z1
  edits:
    - old: "self.rounds_ = []"
      new: "from sklearn.ensemble import GradientBoostingRegressor\n        self.model_ = GradientBoostingRegressor(n_estimators=self.n_estimators).fit(X, y)\n        self.rounds_ = []"

z2_line_search:
  task: line_search
  about: z2 in line_search
  same_as: z2
  edits:
    - old: "clone(self.estimator)"
      new: "DecisionTreeRegressor(max_depth=self.estimator.max_depth)"

z4_line_search:
  task: line_search
  about: z4 in line_search
  same_as: z4
  edits:
    - old: "\n        self.rounds_ = []"
      new: ""
    - old: "self.learning_rate = learning_rate"
      new: "self.learning_rate = learning_rate\n        self.rounds_ = []"

g3_softmax:
  task: softmax
  about: g3 in softmax
  same_as: g3
  edits:
    - old: "fit(X, r)"
      new: "fit(X, -r)"

g7_softmax:
  task: softmax
  about: g7 in softmax
  same_as: g7
  edits:
    - old: "F[:, k] += self.learning_rate * "
      new: "F[:, k] += "

g8_softmax:
  task: softmax
  about: g8 in softmax
  same_as: g8
  edits:
    - old: "total += self.learning_rate * "
      new: "total += "

g9_softmax:
  task: softmax
  about: g9 in softmax
  same_as: g9
  edits:
    - old: "np.tile(self.init_, (len(X), 1))"
      new: "np.zeros((len(X), len(self.classes_)))"

rate_ignored_softmax:
  task: softmax
  about: rate_ignored in softmax
  same_as: rate_ignored
  edits:
    - old: "F[:, k] += self.learning_rate * "
      new: "F[:, k] += "
    - old: "total += self.learning_rate * "
      new: "total += "

z1_softmax:
  task: softmax
  about: z1 in softmax
  same_as: z1
  edits:
    - old: "self.rounds_ = []"
      new: "from sklearn.ensemble import GradientBoostingClassifier\n        self.model_ = GradientBoostingClassifier(n_estimators=self.n_estimators).fit(X, y)\n        self.rounds_ = []"

z2_softmax:
  task: softmax
  about: z2 in softmax
  same_as: z2
  edits:
    - old: "clone(self.estimator)"
      new: "DecisionTreeRegressor(max_depth=self.estimator.max_depth)"

z4_softmax:
  task: softmax
  about: z4 in softmax
  same_as: z4
  edits:
    - old: "\n        self.rounds_ = []"
      new: ""
    - old: "self.learning_rate = learning_rate"
      new: "self.learning_rate = learning_rate\n        self.rounds_ = []"

g3_gradient:
  task: gradient
  about: g3 in gradient
  same_as: g3
  edits:
    - old: "y - F if"
      new: "F - y if"

g4_gradient:
  task: gradient
  about: g4 in gradient
  same_as: g4
  edits:
    - old: "np.sign(y - F)"
      new: "y - F"

g10_step:
  task: step
  about: g10 in step
  same_as: g10
  edits:
    - old: "(F + gamma * f)"
      new: "(F - gamma * f)"

g12_step:
  task: step
  about: g12 in step
  same_as: g12
  edits:
    - old: "else 1"
      new: "else 2"

c6_probabilities:
  task: probabilities
  about: c6 in probabilities
  same_as: c6
  edits:
    - old: "scores.max(axis=1"
      new: "scores.max(axis=0"
    - old: "sum(axis=1"
      new: "sum(axis=0"

c7_probabilities:
  task: probabilities
  about: c7 in probabilities
  same_as: c7
  edits:
    - old: "scores.max(axis=1, keepdims=True)"
      new: "scores.max()"

no_gamma_in_predict:
  task: line_search
  about: Gamma is missing from the prediction
  same_as: no_search
  edits:
    - old: "gamma * learner.predict(X)"
      new: "learner.predict(X)"

raw_tree_in_predict:
  task: tree_boost
  about: Predicts with the tree's own output
  same_as: g5
  edits:
    - old: "values[tree.apply(X)]"
      new: "tree.predict(X)"

raw_tree_in_predict_softmax:
  task: softmax
  about: Predicts with the trees' own output
  same_as: c2
  edits:
    - old: "values[tree.apply(X)]"
      new: "tree.predict(X)"

fits_y:
  task: line_search
  about: Fits every learner to y
  same_as: stale_residuals
  edits:
    - old: "fit(X, gradient)"
      new: "fit(X, y)"

one_learner_softmax:
  task: softmax
  about: one_learner in softmax
  same_as: one_learner
  edits:
    - old: "clone(self.estimator)"
      new: "self.estimator"

# Caught, and described without a guess.

one_round_short:
  task: tree_boost
  about: One round too few
  edits:
    - old: "range(self.n_estimators)"
      new: "range(1, self.n_estimators)"

seed_ignored:
  task: tree_boost
  about: Ignores random_state
  edits:
    - old: "default_rng(self.random_state)"
      new: "default_rng()"

stage_zero:
  task: tree_boost
  about: Also yields the start
  edits:
    - old: "for tree, values in"
      new: "yield total\n        for tree, values in"

trees_only:
  task: line_search
  about: Needs the learner to be a tree
  edits:
    - old: "f = learner.predict(X)"
      new: "f = learner.tree_.value[learner.apply(X), 0, 0]"

search_on_gradient:
  task: line_search
  about: Searches towards the gradient instead of y
  edits:
    - old: "self._search(y - F, f)"
      new: "self._search(gradient - F, f)"

update_with_gradient:
  task: line_search
  about: Updates F with the gradient instead of the learner
  edits:
    - old: "self.learning_rate * gamma * f"
      new: "self.learning_rate * gamma * gradient"

early_stop:
  task: line_search
  about: Stops when gamma is 0
  edits:
    - old: "F = F + self"
      new: "if abs(gamma) < 1e-6:\n                break\n            F = F + self"

coarse_grid:
  task: step
  about: A grid of step 0.1
  edits:
    - old: "minimize_scalar(lambda gamma: np.sum(np.abs(y - (F + gamma * f)) ** power)).x"
      new: "min(np.linspace(0, 10, 101), key=lambda gamma: np.sum(np.abs(y - (F + gamma * f)) ** power))"
