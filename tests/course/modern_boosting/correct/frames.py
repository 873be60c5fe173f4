# An invented submission: pandas throughout.
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin


def log_loss_derivatives(y, margin):
    p = 1 / (1 + np.exp(-pd.Series(margin)))
    return p - y, p.mul(1 - p)


def split_gain(G_left, H_left, G_right, H_right, reg_lambda, gamma):
    def objective(G, H):
        return gamma - 0.5 * G**2 / (H + reg_lambda)

    return objective(G_left + G_right, H_left + H_right) - objective(G_left, H_left) - objective(G_right, H_right)


def best_split(x, g, h, reg_lambda, gamma, min_child_weight):
    table = pd.DataFrame({"g": np.asarray(g), "h": np.asarray(h)}).groupby(np.asarray(x)).sum()
    (G_right, H_right), (G, H) = table[::-1].cumsum()[::-1].iloc[1:].to_numpy().T, table.to_numpy().sum(axis=0)
    gains = pd.Series(split_gain(G - G_right, H - H_right, G_right, H_right, reg_lambda, gamma), table.index[1:])
    gains = gains[(H_right >= min_child_weight) & (min_child_weight <= H - H_right) & (gains > 0)]
    return None if gains.empty else (gains.max(), gains.idxmax())


class NewtonBoost(ClassifierMixin, BaseEstimator):
    def __init__(self, n_estimators=20, learning_rate=0.3, max_depth=3, reg_lambda=1, gamma=0, min_child_weight=1):
        self.n_estimators, self.learning_rate, self.max_depth = n_estimators, learning_rate, max_depth
        self.reg_lambda, self.gamma, self.min_child_weight = reg_lambda, gamma, min_child_weight

    def tree(self, frame, depth):
        node = {"value": -frame.g.sum() / (frame.h.sum() + self.reg_lambda), "gain": 0, "rows": frame.index}
        for j in frame.columns[:-2] if depth < self.max_depth else []:
            found = best_split(frame[j], frame.g, frame.h, self.reg_lambda, self.gamma, self.min_child_weight)
            if found and found[0] > node["gain"]:
                node.update(gain=found[0], feature=j, threshold=found[1])
        if "feature" in node:
            for is_left, part in frame.groupby(frame[node["feature"]] < node["threshold"]):
                node["left" if is_left else "right"] = self.tree(part, depth + 1)
        return node

    def output(self, node, frame):
        if "feature" not in node:
            return pd.Series(node["value"], frame.index)
        left = frame[node["feature"]] < node["threshold"]
        return pd.concat([self.output(node["left"], frame[left]), self.output(node["right"], frame[~left])])

    def fit(self, X, y):
        labels, frame = pd.Categorical(y), pd.DataFrame(X)
        self.classes_, self.trees_, margin = labels.categories, [], pd.Series(0.0, frame.index)
        for _ in range(self.n_estimators):
            frame["g"], frame["h"] = log_loss_derivatives(labels.codes, margin)
            self.trees_ += [self.tree(frame, 0)]
            margin += self.learning_rate * self.output(self.trees_[-1], frame)
        return self

    def predict_proba(self, X):
        margin = sum(self.output(tree, pd.DataFrame(X)).sort_index() for tree in self.trees_) * self.learning_rate
        return pd.DataFrame({self.classes_[0]: 1 / (1 + np.exp(margin)), self.classes_[1]: 1 / (1 + np.exp(-margin))})

    def predict(self, X):
        return self.predict_proba(X).idxmax(axis=1)
