# An invented submission: loops, lists and dictionaries, with deepcopy and a grid search.
import copy
import math
import random
import statistics


def slope(target, guess, loss):
    if loss == "squared_error":
        return target - guess
    return 1 if target > guess else -1


class LineSearchBoosting:
    def __init__(self, estimator, loss, n_estimators, learning_rate):
        self.base, self.loss, self.M, self.nu = estimator, loss, n_estimators, learning_rate

    def cost(self, y, now, h, g):
        errors = [y[i] - now[i] - g * h[i] for i in range(len(y))]
        return sum(e * e if self.loss == "squared_error" else abs(e) for e in errors)

    def fit(self, X, y):
        self.models, self.gammas = [], []
        now = [0.0] * len(y)
        for _ in range(self.M):
            model = copy.deepcopy(self.base)
            model.fit(X.tolist(), [slope(y[i], now[i], self.loss) for i in range(len(y))])
            h = model.predict(X).tolist()
            costs = [self.cost(y.tolist(), now, h, n / 100) for n in range(1001)]
            g = costs.index(min(costs)) / 100
            now = [now[i] + self.nu * g * h[i] for i in range(len(y))]
            self.models.append(model)
            self.gammas.append(g)
        return self

    def first(self, X, m):
        outputs = [model.predict(X) for model in self.models[:m]]
        return [sum(self.nu * self.gammas[j] * h[i] for j, h in enumerate(outputs)) for i in range(len(X))]

    def staged_predict(self, X):
        return [self.first(X, m + 1) for m in range(len(self.models))]

    def predict(self, X):
        return self.first(X, len(self.models))


class TreeBoost:
    def __init__(self, estimator, loss, n_estimators, learning_rate, subsample, random_state):
        self.base, self.loss, self.M, self.nu = estimator, loss, n_estimators, learning_rate
        self.share, self.seed = subsample, random_state

    def fit(self, X, y):
        dice = random.Random(self.seed)
        centre = statistics.fmean if self.loss == "squared_error" else statistics.median_high
        self.init_ = centre(y)
        now = [self.init_] * len(y)
        self.stages = []
        for _ in range(self.M):
            chosen = dice.sample(range(len(y)), math.ceil(self.share * len(y)))
            tree = copy.deepcopy(self.base)
            tree.fit([X[i] for i in chosen], [slope(y[i], now[i], self.loss) for i in chosen])
            where = tree.apply(X)
            groups = {}
            for i in chosen:
                groups.setdefault(where[i], []).append(y[i] - now[i])
            table = {leaf: centre(group) for leaf, group in groups.items()}
            for i in range(len(y)):
                now[i] += self.nu * table[where[i]]
            self.stages.append((tree, table))
        return self

    def staged_predict(self, X):
        out, result = [self.init_] * len(X), []
        for tree, table in self.stages:
            for i, leaf in enumerate(tree.apply(X)):
                out[i] += self.nu * table[leaf]
            result.append(list(out))
        return result

    def predict(self, X):
        return [self.init_ + sum(self.nu * table[tree.apply([x])[0]] for tree, table in self.stages) for x in X]


def normalise(scores):
    top = max(scores)
    powers = [math.exp(score - top) for score in scores]
    return [power / sum(powers) for power in powers]


class SoftmaxBoost:
    def __init__(self, estimator, n_estimators, learning_rate):
        self.base, self.M, self.nu = estimator, n_estimators, learning_rate

    def fit(self, X, y):
        y = y.tolist()
        self.names = sorted(set(y))
        K = len(self.names)
        self.first = [math.log(y.count(name) / len(y)) for name in self.names]
        scores = [list(self.first) for _ in y]
        self.stages = []
        for _ in range(self.M):
            chances = [normalise(row) for row in scores]
            stage = {}
            for k in reversed(range(K)):
                r = [(y[i] == self.names[k]) - chances[i][k] for i in range(len(y))]
                tree = copy.deepcopy(self.base).fit(X, r)
                where, table = tree.apply(X).tolist(), {}
                for leaf in set(where):
                    inside = [i for i in range(len(y)) if where[i] == leaf]
                    below = sum(chances[i][k] * (1 - chances[i][k]) for i in inside)
                    table[leaf] = (1 - 1 / K) * sum(r[i] for i in inside) / below if below > 1e-12 else 0
                for i in range(len(y)):
                    scores[i][k] += self.nu * table[where[i]]
                stage[k] = (tree, table)
            self.stages.append(stage)
        return self

    def staged_predict_proba(self, X):
        totals = [list(self.first) for _ in X]
        for stage in self.stages:
            for k, (tree, table) in stage.items():
                for i, leaf in enumerate(tree.apply(X)):
                    totals[i][k] += self.nu * table[leaf]
            yield [normalise(row) for row in totals]

    def predict_proba(self, X):
        *_, last = self.staged_predict_proba(X)
        return last

    def staged_predict(self, X):
        return ([self.names[row.index(max(row))] for row in stage] for stage in self.staged_predict_proba(X))

    def predict(self, X):
        return [self.names[row.index(max(row))] for row in self.predict_proba(X)]
