# An invented submission: plain Python, with a pass over the rows for every threshold.
import math


def logistic(z):
    return 1 / (1 + math.exp(-z))


def log_loss_derivatives(y, margin):
    ps = [logistic(z) for z in margin]
    return [p - label for p, label in zip(ps, y, strict=True)], [p - p * p for p in ps]


def split_gain(G_left, H_left, G_right, H_right, reg_lambda, gamma):
    total = 0
    for sign, G, H in [(1, G_left, H_left), (1, G_right, H_right), (-1, G_left + G_right, H_left + H_right)]:
        total += sign * 0.5 * G * G / (H + reg_lambda)
    return total - gamma


def best_split(x, g, h, reg_lambda, gamma, min_child_weight):
    answer = None
    for candidate in x:
        sums, rows = [0, 0, 0, 0], 0
        for i in range(len(x)):
            side = 0 if x[i] < candidate else 2
            rows += side == 0
            sums[side] += g[i]
            sums[side + 1] += h[i]
        if rows and sums[1] >= min_child_weight and sums[3] >= min_child_weight:
            gain = split_gain(*sums, reg_lambda, gamma)
            if gain > 0 and (answer is None or gain >= answer[0]):
                answer = (gain, candidate)
    return answer


class NewtonBoost:
    def __init__(self, **settings):
        defaults = {"learning_rate": 0.3, "max_depth": 3, "reg_lambda": 1, "gamma": 0, "min_child_weight": 1}
        vars(self).update(defaults | settings)

    def build(self, X, g, h, rows, levels_left):
        options = []
        for j in range(X.shape[1] if levels_left else 0):
            column = [X[i, j] for i in rows]
            found = best_split(
                column, [g[i] for i in rows], [h[i] for i in rows], self.reg_lambda, self.gamma, self.min_child_weight
            )
            if found:
                options.append((found[0], j, found[1]))
        if not options:
            return {"value": -sum(g[i] for i in rows) / (sum(h[i] for i in rows) + self.reg_lambda)}
        _, j, t = max(options)
        node = {"feature": j, "threshold": t}
        node["left"] = self.build(X, g, h, [i for i in rows if X[i, j] < t], levels_left - 1)
        node["right"] = self.build(X, g, h, [i for i in rows if X[i, j] >= t], levels_left - 1)
        return node

    def margin(self, row):
        total = 0
        for node in self.trees_:
            while "value" not in node:
                node = node["left"] if row[node["feature"]] < node["threshold"] else node["right"]
            total += self.learning_rate * node["value"]
        return total

    def fit(self, X, y):
        self.low, self.high = min(y), max(y)
        self.trees_ = []
        while len(self.trees_) < self.n_estimators:
            g, h = log_loss_derivatives([int(label == self.high) for label in y], [self.margin(row) for row in X])
            self.trees_.append(self.build(X, g, h, range(len(X)), self.max_depth))
        return self

    def predict_proba(self, X):
        return [(logistic(-self.margin(row)), logistic(self.margin(row))) for row in X]

    def predict(self, X):
        return [self.high if self.margin(row) >= 0 else self.low for row in X]
