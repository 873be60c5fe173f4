v13:
  task: tree_boost
  about: np.median in the leaves, called directly
  edits:
    - old: "best_constant(residuals[rows][leaves[rows] == leaf])"
      new: "(np.mean if self.loss == 'squared_error' else np.median)(residuals[rows][leaves[rows] == leaf])"

v14:
  task: tree_boost
  about: np.sign, so a zero residual gives 0
  edits:
    - old: "np.where(residuals >= 0, 1.0, -1.0)"
      new: "np.sign(residuals)"

v15:
  task: tree_boost
  about: The lower median, at the start and in the leaves
  edits:
    - old: "else np.median"
      new: "else lambda values: np.sort(values)[(len(values) - 1) // 2]"

v16:
  task: line_search
  about: Brent's search from a bracket
  edits:
    - old: "** power)).x"
      new: "** power), bracket=(-1, 1), method='brent', tol=1e-4).x"

v17:
  task: line_search
  about: A bounded search on (-100, 100)
  edits:
    - old: "** power)).x"
      new: "** power), bounds=(-100, 100), method='bounded').x"

v18:
  task: tree_boost
  about: The subsample as weights of 0 and 1
  edits:
    - old: "fit(X[rows], gradient[rows])"
      new: "fit(X, gradient, sample_weight=np.bincount(rows, minlength=len(y)))"

v19:
  task: tree_boost
  about: The subsample as the start of a permutation, rounded down
  edits:
    - old: "generator.choice(len(y), round(self.subsample * len(y)), replace=False)"
      new: "generator.permutation(len(y))[: int(self.subsample * len(y))]"

v20:
  task: tree_boost
  about: The gradient 2(y - F)
  edits:
    - old: "gradient = residuals if"
      new: "gradient = 2 * residuals if"

v21:
  task: tree_boost
  about: Leaf values written into the tree
  edits:
    - old: "np.zeros(tree.tree_.node_count)"
      new: "tree.tree_.value[:, 0, 0]"
    - old: "values[tree.apply(X)]"
      new: "tree.predict(X)"

v22:
  task: tree_boost
  about: F in single precision
  edits:
    - old: "F = F + self.learning_rate * values[leaves]"
      new: "F = (F + self.learning_rate * values[leaves]).astype(np.float32)"

v23:
  task: line_search
  about: A grid of step 0.01 for gamma
  edits:
    - old: "minimize_scalar(lambda gamma: np.sum(np.abs(residuals - gamma * f) ** power)).x"
      new: "min(np.arange(-10, 10, 0.01), key=lambda gamma: np.sum(np.abs(residuals - gamma * f) ** power))"

v24:
  task: softmax
  about: Centred log priors
  edits:
    - old: "np.log(Y.mean(axis=0))"
      new: "np.log(Y.mean(axis=0)) - np.log(Y.mean(axis=0)).mean()"

v25:
  task: softmax
  about: The denominator from the residuals
  edits:
    - old: "P[:, k] * (1 - P[:, k])"
      new: "np.abs(r) * (1 - np.abs(r))"

v26:
  task: softmax
  about: 1e-12 added to the denominator
  edits:
    - old: "np.where(curvature > 1e-150, curvature, np.inf)"
      new: "(curvature + 1e-12)"

v27:
  task: softmax
  about: 1e-8 added to the denominator
  edits:
    - old: "np.where(curvature > 1e-150, curvature, np.inf)"
      new: "(curvature + 1e-8)"

doubled_gradient:
  task: line_search
  about: The gradient 2(y - F), on a grid that misses 1/2
  edits:
    - old: "gradient = y - F if"
      new: "gradient = 2 * (y - F) if"
    - old: "minimize_scalar(lambda gamma: np.sum(np.abs(residuals - gamma * f) ** power)).x"
      new: "min(np.arange(0.005, 10, 0.01), key=lambda gamma: np.sum(np.abs(residuals - gamma * f) ** power))"

baseline_last:
  task: line_search
  about: A spare learner fitted to y, after the rounds
  edits:
    - old: "return self\n"
      new: "self.baseline_ = clone(self.estimator).fit(X, y)\n        return self\n"

baseline_first_line_search:
  task: line_search
  about: A spare learner fitted to y, before the rounds
  edits:
    - old: "self.rounds_ = []"
      new: "self.baseline_ = clone(self.estimator).fit(X, y)\n        self.rounds_ = []"

baseline_first_tree_boost:
  task: tree_boost
  about: A spare learner fitted to y, before the rounds
  edits:
    - old: "self.rounds_ = []"
      new: "self.baseline_ = clone(self.estimator).fit(X, y)\n        self.rounds_ = []"

baseline_first_softmax:
  task: softmax
  about: A spare learner fitted to y, before the rounds
  edits:
    - old: "self.rounds_ = []"
      new: "self.baseline_ = clone(self.estimator).fit(X, y)\n        self.rounds_ = []"

zeros_like:
  task: line_search
  about: F takes the type of y, which is float
  edits:
    - old: "np.zeros(len(y))"
      new: "np.zeros_like(y)"
    - old: "F = F + "
      new: "F[:] = F + "

full_like:
  task: tree_boost
  about: F takes the type of y, which is float
  edits:
    - old: "np.full(len(y), self.init_)"
      new: "np.full_like(y, self.init_)"
    - old: "F = F + "
      new: "F[:] = F + "
