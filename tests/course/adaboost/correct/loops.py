# An invented submission: plain loops and lists, no clone, one row at a time.
import copy
import math
import random


class Base:
    def __init__(self, estimator, n_estimators=50, learning_rate=1.0, random_state=None):
        self.base, self.rounds, self.rate, self.seed = estimator, n_estimators, learning_rate, random_state

    def train(self, X, y, w, dice):
        tree = copy.deepcopy(self.base)
        tree.fit(X, y, w)
        return tree

    def fit(self, X, y):
        X, y = X.tolist(), y.tolist()
        dice = random.Random(self.seed)
        self.labels = sorted(set(y))
        w = [1.0] * len(y)
        self.estimators_, self.estimator_weights_ = [], []
        while len(self.estimators_) < self.rounds:
            tree = self.train(X, y, w, dice)
            wrong = [guess != label for guess, label in zip(tree.predict(X), y, strict=True)]
            e = sum(w[i] for i in range(len(y)) if wrong[i]) / sum(w)
            if e >= (len(self.labels) - 1) / len(self.labels):
                if not self.estimators_:
                    self.estimators_, self.estimator_weights_ = [tree], [1]
                break
            self.estimators_.append(tree)
            if not any(wrong):
                self.estimator_weights_.append(1 + sum(self.estimator_weights_))
                break
            a = self.rate * math.log((len(self.labels) - 1) * (1 - e) / e)
            self.estimator_weights_.append(a)
            for i in range(len(y)):
                if wrong[i]:
                    w[i] *= math.exp(a)
        return self

    def history(self, row):
        box, winners = dict.fromkeys(self.labels, 0), []
        for m, tree in enumerate(self.estimators_):
            box[tree.predict([row])[0]] += self.estimator_weights_[m]
            winners.append(max(box, key=box.get))
        return winners

    def staged_predict(self, X):
        return [list(stage) for stage in zip(*map(self.history, X), strict=True)]

    def predict(self, X):
        return [self.history(row)[-1] for row in X]


class AdaBoost(Base):
    pass


class SAMME(Base):
    pass


class ResampledAdaBoost(Base):
    def train(self, X, y, w, dice):
        picks = dice.choices(range(len(y)), weights=w, k=len(y))
        return copy.deepcopy(self.base).fit([X[i] for i in picks], [y[i] for i in picks])


class AdaBoostR2(ResampledAdaBoost):
    def fit(self, X, y):
        dice, n = random.Random(self.seed), len(y)
        w = [1 / n] * n
        self.estimators_, self.estimator_weights_ = [], []
        for _m in range(self.rounds):
            tree = self.train(X, y, w, dice)
            errors = [abs(guess - y[i]) for i, guess in enumerate(tree.predict(X))]
            worst = max(errors)
            mean = sum(w[i] * errors[i] / worst for i in range(n)) if worst else 0
            if mean >= 0.5:
                if not self.estimators_:
                    raise ValueError("useless")
                break
            self.estimators_.append(tree)
            self.estimator_weights_.append(math.log((1 - mean) / mean) if worst else 5)
            if not worst:
                break
            w = [w[i] * (mean / (1 - mean)) ** (1 - errors[i] / worst) for i in range(n)]
            total = sum(w)
            w = [value / total for value in w]
        return self

    def predict(self, X):
        result = []
        for guesses in zip(*[tree.predict(X) for tree in self.estimators_], strict=True):
            left = sum(self.estimator_weights_) / 2
            for value, weight in sorted(zip(guesses, self.estimator_weights_, strict=True), reverse=True):
                left -= weight
                if left <= 0:
                    result.append(value)
                    break
        return result
