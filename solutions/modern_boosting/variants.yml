v29:
  task: newton
  about: Gain ties go to the last feature, and the threshold is the upper value
  edits:
    - {old: "gains.T.argmax()", new: "np.flatnonzero(gains.T == gains.max())[-1]"}
    - {old: "(values[row, feature] + values[row + 1, feature]) / 2", new: "values[row + 1, feature]"}

random_ties:
  task: newton
  about: Gain ties are broken at random
  edits:
    - {old: "gains.T.argmax()", new: "np.random.choice(np.flatnonzero(gains.T > gains.max() - 1e-9))"}

single_precision:
  task: newton
  about: Data and margins in float32
  edits:
    - {old: "margin = np.zeros(len(X))", new: "X, margin = X.astype(np.float32), np.zeros(len(X), dtype=np.float32)"}

guarded:
  task: newton
  about: Small constants guard the Hessian and the denominators
  edits:
    - {old: "p * (1 - p)", new: "p * (1 - p) + 1e-12"}
    - {old: "(H + self.reg_lambda)", new: "(H + self.reg_lambda + 1e-8)"}
    - {old: "(gains > 0)", new: "(gains > 1e-6)"}

residuals:
  task: newton
  about: Works with y - p, and leaves without the minus sign
  edits:
    - {old: "p - target", new: "target - p"}
    - {old: "-g.sum() /", new: "g.sum() /"}

all_keys:
  task: newton
  about: Every node has every key
  edits:
    - {old: '{"value": -g.sum()', new: '{"feature": None, "threshold": None, "left": None, "right": None, "value": -g.sum()'}
    - {old: '"feature": feature,', new: '"feature": np.int64(feature), "value": None, "rows": X,'}
    - {old: 'if "value" in node:', new: 'if node["left"] is None:'}

list_outputs:
  task: newton
  about: Predictions as lists
  edits:
    - {old: "np.column_stack([1 - larger, larger])", new: "[[1 - p, p] for p in larger]"}
    - {old: "self.classes_[self.predict_proba(X).argmax(axis=1)]", new: "[self.classes_[int(p >= q)] for q, p in self.predict_proba(X)]"}

stacked_derivatives:
  task: derivatives
  about: One array with two rows, and the Hessian from cosh
  edits:
    - {old: "p - y, p * (1 - p)", new: "np.array([p - y, 0.25 / np.cosh(margin / 2) ** 2])"}

midpoints:
  task: best_split
  about: Midpoints, returned in a list
  edits:
    - {old: "np.unique(x)[1:]", new: "(np.unique(x)[1:] + np.unique(x)[:-1]) / 2"}
    - {old: "best = gain, threshold", new: "best = [gain, threshold]"}
