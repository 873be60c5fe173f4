x1:
  task: newton
  about: Leaf value without lambda
  hint: Your leaves hold -G / H. The penalty belongs in their denominator too, H + reg_lambda.
  edits:
    - {old: "(h.sum() + self.reg_lambda)}", new: "h.sum()}"}

x2:
  task: newton
  about: Hessian 1 for the log-loss
  hint: You use h = 1 for every row, which is the squared error's Hessian. The log-loss has h = p(1 - p).
  edits:
    - {old: "p * (1 - p)", new: "np.ones(len(p))"}

x3:
  task: newton
  about: The gain omits the parent's score
  hint: >-
    Your gain adds the two children's scores and never subtracts the parent's, G² / (H + reg_lambda). A split is worth
    only what it improves on leaving the node whole.
  edits:
    - {old: "(children - self._score(G, H)) / 2", new: "children / 2"}

x4:
  task: newton
  about: min_child_weight counts rows
  hint: You compare `min_child_weight` with the number of rows in a child. Compare it with the child's sum of h.
  edits:
    - {old: "np.minimum(H_left, H - H_left)", new: "np.minimum(np.arange(1, len(X)), np.arange(1, len(X))[::-1])[:, None]"}

x5:
  task: newton
  about: Lambda in the leaves but not in the gain
  hint: Your gain does not add `reg_lambda` to H. It belongs in all three scores, and changes which split wins.
  edits:
    - {old: "G**2 / (H + self.reg_lambda)", new: "G**2 / H"}

z1:
  task: newton
  about: Wraps XGBoost, and copies its trees
  hint: >-
    Here you are the library. Write the loop and the split search yourself, with NumPy; xgboost, lightgbm, catboost and
    sklearn.ensemble are for comparing with, in other cells.
  edits:
    - old: "        self.trees_ = []\n"
      new: |2
                import json, xgboost
                def convert(node):
                    if "leaf" in node:
                        return {"value": node["leaf"] / self.learning_rate}
                    left, right = map(convert, node["children"])
                    return dict(feature=int(node["split"][1:]), threshold=node["split_condition"], left=left, right=right)
                names = "n_estimators learning_rate max_depth reg_lambda min_child_weight".split()
                options = {name: getattr(self, name) for name in names}
                model = xgboost.XGBClassifier(**options, gamma=2 * self.gamma, tree_method="exact", base_score=0.5)
                self.trees_ = [convert(json.loads(d)) for d in model.fit(X, target).get_booster().get_dump(dump_format="json")]
                return self

z4:
  task: newton
  about: A second fit keeps the old trees
  hint: A second `fit` adds its trees to those of the first. Start `trees_` as an empty list inside `fit`.
  edits:
    - {old: "self.trees_ = []", new: "self.trees_ = getattr(self, 'trees_', [])"}

uphill:
  task: newton
  about: The residual y - p taken for the gradient
  hint: A sign is reversed, so each step raises the loss. The gradient is p - y, and a leaf takes minus their sum.
  edits:
    - {old: "p - target", new: "target - p"}

rate_in_leaves:
  task: newton
  about: The stored leaves are already shrunk
  hint: >-
    Your leaves are stored already multiplied by `learning_rate`. Store -G / (H + reg_lambda), and shrink it when you
    add it to the margin.
  edits:
    - {old: "-g.sum() /", new: "-self.learning_rate * g.sum() /"}
    - {old: "self.learning_rate * self._values(tree, X)", new: "self._values(tree, X)"}
    - {old: "self.learning_rate * total", new: "total"}

rate_not_in_fit:
  task: newton
  about: The training margins take whole steps
  hint: In `fit`, each tree is added to the margins whole. Multiply it by `learning_rate` there.
  edits:
    - {old: "self.learning_rate * self._values(tree, X)", new: "self._values(tree, X)"}

rate_not_in_predict:
  task: newton
  about: The prediction takes whole steps
  hint: "`predict_proba` adds the trees up whole. Multiply them by `learning_rate` there."
  edits:
    - {old: "self.learning_rate * total", new: "total"}

prior_start:
  task: newton
  about: Starts at the log-odds of the classes
  hint: Your margins start at the log-odds of the class frequencies. In this task they start at 0.
  edits:
    - {old: "np.zeros(len(X))", new: "np.full(len(X), start := np.log(target.mean() / (1 - target.mean())))\n        self.start_ = start"}
    - {old: "self.learning_rate * total", new: "self.start_ + self.learning_rate * total"}

frozen_margins:
  task: newton
  about: The derivatives are never brought up to date
  hint: Every tree is grown from the g and h of margin 0. Add each tree to the margins, and compute g and h again.
  edits:
    - {old: "p = sigmoid(margin)", new: "p = np.full(len(X), 0.5)"}

equal_goes_left:
  task: newton
  about: Rows at the threshold go left
  hint: >-
    Your trees send a row that equals the threshold to the left. Here only `x < threshold` goes left: put the threshold
    halfway to the next value.
  edits:
    - {old: "(values[row, feature] + values[row + 1, feature]) / 2", new: "values[row, feature]"}
    - {old: "X[:, feature] < threshold\n", new: "X[:, feature] <= threshold\n"}
    - {old: '< node["threshold"]', new: '<= node["threshold"]'}

predicts_equal_left:
  task: newton
  about: Only the prediction sends rows at the threshold left
  hint: When you predict, a row that equals the threshold goes left. Only `x < threshold` goes left, so use `<`.
  edits:
    - {old: '< node["threshold"]', new: '<= node["threshold"]'}

pure_stop:
  task: newton
  about: A node of one class is never split
  hint: >-
    You leave a node unsplit when all its rows are of one class. Their margins may differ, so a split can still gain:
    let the gain decide.
  edits:
    - {old: "if depth < self.max_depth", new: "if depth < self.max_depth and g.min() < 0 < g.max()"}

one_level_more:
  task: newton
  about: Splits at max_depth too
  hint: Your trees are one level too deep. The root has depth 0, and a node at `max_depth` is always a leaf.
  edits:
    - {old: "depth < self.max_depth", new: "depth <= self.max_depth"}

one_level_less:
  task: newton
  about: The root counts as depth 1
  hint: Your trees stop one level short. The root has depth 0, so `max_depth=1` allows one split.
  edits:
    - {old: "depth=0", new: "depth=1"}

no_half:
  task: newton
  about: The gain without its 1/2
  hint: Your gain's 1/2 is missing or misplaced. Halve the bracket of three scores first, and then subtract all of `gamma`.
  edits:
    - {old: "self._score(G, H)) / 2", new: "self._score(G, H))"}

no_gamma:
  task: newton
  about: gamma ignored
  hint: "`gamma` has no effect in your code. Subtract it from every split's gain."
  edits:
    - {old: " - self.gamma", new: ""}

never_stops:
  task: newton
  about: Splits whatever the gain
  hint: >-
    Your nodes go on splitting even when the true gain is negative. Check the signs in the gain, and make a leaf unless
    the best one is above 0.
  edits:
    - {old: "(gains > 0)", new: "(gains > -np.inf)"}

no_minimum:
  task: newton
  about: min_child_weight ignored
  hint: >-
    You accept splits that leave a child too light. Skip a split if even one child's sum of h is below
    `min_child_weight`.
  edits:
    - {old: ">= self.min_child_weight\n        gains", new: "> 0\n        gains"}

strict_minimum:
  task: newton
  about: A child of exactly min_child_weight is refused
  hint: You refuse a child whose H is exactly `min_child_weight`. That is enough, so compare with `>=`.
  edits:
    - {old: ">= self.min_child_weight", new: "> self.min_child_weight"}

swapped_columns:
  task: newton
  about: The probability columns are swapped
  hint: Your two columns are the wrong way round. The sigmoid of the margin goes second, for the larger label.
  edits:
    - {old: "[1 - larger, larger]", new: "[larger, 1 - larger]"}

margin_above_half:
  task: newton
  about: The margin is compared with 1/2
  hint: "`predict` compares the margin with 0.5. A probability of 0.5 is a margin of 0."
  edits:
    - {old: "self.predict_proba(X).argmax(axis=1)", new: "1 * (self.predict_proba(X)[:, 1] > sigmoid(0.5))"}

class_index:
  task: newton
  about: Predicts 0 and 1 whatever the labels
  hint: "`predict` always answers 0 or 1. Remember the two labels in `fit`, and map back to them."
  edits:
    - {old: "self.classes_[self.predict_proba(X).argmax(axis=1)]", new: "self.predict_proba(X).argmax(axis=1)"}

# Caught, and left unnamed: the check's own message says enough.
one_tree_short:
  task: newton
  about: One round too few
  edits:
    - {old: "range(self.n_estimators)", new: "range(1, self.n_estimators)"}

parts_equal_values:
  task: newton
  about: Scores thresholds between equal values
  edits:
    - {old: "heavy & (values[:-1] < values[1:])", new: "heavy"}

one_light_child:
  task: newton
  about: Only the left child is weighed
  edits:
    - {old: "np.minimum(H_left, H - H_left)", new: "H_left"}

raw_labels:
  task: newton
  about: The labels go into the gradient as they are
  edits:
    - {old: "p - target", new: "p - y"}

# The same mistakes in the warm-ups.
residual_as_gradient:
  task: derivatives
  about: y - p
  same_as: uphill
  edits:
    - {old: "p - y,", new: "y - p,"}

unit_hessian:
  task: derivatives
  about: h = 1
  same_as: x2
  edits:
    - {old: "p * (1 - p)", new: "np.ones(len(p))"}

gain_without_parent:
  task: gain
  about: No parent's score
  same_as: x3
  edits:
    - {old: "(apart - together)", new: "apart"}

gain_without_half:
  task: gain
  about: No 1/2
  same_as: no_half
  edits:
    - {old: "together) / 2", new: "together)"}

gain_halves_gamma:
  task: gain
  about: gamma inside the bracket
  same_as: no_half
  edits:
    - {old: "together) / 2 - gamma", new: "together - gamma) / 2"}

gain_without_lambda:
  task: gain
  about: No lambda
  same_as: x5
  edits:
    - {old: "    apart = ", new: "    reg_lambda = 0\n    apart = "}

split_without_parent:
  task: best_split
  about: No parent's score
  same_as: x3
  edits:
    - {old: " - G**2 / (H + reg_lambda)", new: ""}

split_counts_rows:
  task: best_split
  about: min_child_weight counts rows
  same_as: x4
  edits:
    - {old: "min(H_left, H - H_left)", new: "min((x < threshold).sum(), (x >= threshold).sum())"}

split_strict_minimum:
  task: best_split
  about: A child of exactly min_child_weight is refused
  same_as: strict_minimum
  edits:
    - {old: "H - H_left) >= min_child_weight", new: "H - H_left) > min_child_weight"}

split_lower_threshold:
  task: best_split
  about: Returns the last value on the left
  edits:
    - {old: "best = gain, threshold", new: "best = gain, x[x < threshold].max()"}

split_never_none:
  task: best_split
  about: Returns a split of negative gain
  edits:
    - {old: "if best else 0", new: "if best else -np.inf"}

split_either_child:
  task: best_split
  about: One heavy child is enough
  same_as: no_minimum
  edits:
    - {old: "min(H_left, H - H_left)", new: "max(H_left, H - H_left)"}

split_zero_gain:
  task: best_split
  about: Returns a split of gain 0
  edits:
    - {old: "gain > (best", new: "gain >= (best"}

split_skips_last_gap:
  task: best_split
  about: Never cuts off the largest value alone
  edits:
    - {old: "np.unique(x)[1:]", new: "np.unique(x)[1:-1]"}
