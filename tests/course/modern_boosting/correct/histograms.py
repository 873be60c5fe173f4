# An invented submission: a bin for each different value, and a comparison with XGBoost outside the class.
import numpy as np
import xgboost


def grow(model, codes, edges, gh, depth):
    total = gh.sum(axis=0)
    score = lambda sums: sums[..., 0] ** 2 / (sums[..., 1] + model.reg_lambda + 1e-12)  # noqa: E731
    top, choice = 0.0, None
    for j, values in enumerate(edges if depth < model.max_depth else []):
        left = np.stack([np.bincount(codes[:, j], part, len(values)).cumsum() for part in gh.T], axis=1)
        gains = 0.5 * (score(left) + score(total - left) - score(total)) - model.gamma
        gains[(left[:, 1] < model.min_child_weight) | (total[1] - left[:, 1] < model.min_child_weight)] = -1
        if gains.max() > top:
            top, choice = gains.max(), (j, gains.argmax())
    if choice is None:
        return {"value": np.float32(-total[0] / (total[1] + model.reg_lambda))}
    j, code = choice
    sides = {"left": codes[:, j] <= code, "right": codes[:, j] > code}
    children = {side: grow(model, codes[rows], edges, gh[rows], depth + 1) for side, rows in sides.items()}
    return {"feature": j, "threshold": np.nextafter(edges[j][code], np.inf), **children}


def evaluate(node, row):
    if "value" in node:
        return node["value"]
    return evaluate(node["left" if row[node["feature"]] < node["threshold"] else "right"], row)


class NewtonBoost:
    def __init__(self, n_estimators=20, learning_rate=0.3, max_depth=3, reg_lambda=1, gamma=0, min_child_weight=1):
        vars(self).update({name: value for name, value in locals().items() if name != "self"})

    def fit(self, X, y):
        edges, codes = zip(*(np.unique(column, return_inverse=True) for column in X.T), strict=True)
        self.trees_, self.labels = [], np.unique(y)
        for _ in range(self.n_estimators):
            q, p = self.predict_proba(X).T
            gh = np.c_[np.where(y == y.max(), -q, p), p * q]
            self.trees_.append(grow(self, np.transpose(codes), edges, gh, 0))
        return self

    def predict_proba(self, X):
        odds = np.exp([self.learning_rate * sum(evaluate(tree, row) for tree in self.trees_) for row in X])
        return np.c_[np.ones(len(X)), odds] / (1 + odds[:, None])

    def predict(self, X):
        return self.labels.take(np.argmax(self.predict_proba(X), 1))


print(xgboost.XGBClassifier(n_estimators=2, n_jobs=1).fit(np.eye(4), [0, 1, 0, 1]).predict(np.eye(4)))
