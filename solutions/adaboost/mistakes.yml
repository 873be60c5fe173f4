a1:
  task: adaboost
  about: The lecture's full alpha with the symmetric update
  hint: >-
    Each step is twice too strong, as when alpha has no 1/2 and the update both raises the misses and lowers the hits.
    Either halve alpha, or multiply only the misses. Afterwards the misses should hold half the weight (with two
    classes and learning rate 1).
  edits:
    - old: "0.5 * np.log"
      new: "np.log"

a2:
  task: adaboost
  about: Weights never normalised
  hint: >-
    Your weights do not sum to 1 after the update, so the weight of the misses is no longer a fraction. Divide the
    weights by their sum in every round.
  edits:
    - old: "\n            weights /= weights.sum()"
      new: ""

a3:
  task: adaboost
  about: Half alpha with the misses-only update
  hint: >-
    Your update is half as strong as it should be, as when an alpha with the 1/2 multiplies only the misses. With the
    1/2, the hits must also shrink; if only the misses change, drop the 1/2.
  edits:
    - old: "np.exp(-alpha * signs * guesses)"
      new: "np.exp(alpha * (guesses != signs))"

a4:
  task: adaboost
  about: Sign of the exponent reversed
  hint: >-
    Your misses lose weight and your hits gain it. It should be the other way round: check the signs in the exponent
    and in alpha.
  edits:
    - old: "exp(-alpha"
      new: "exp(alpha"

a5:
  task: adaboost
  about: Unweighted error
  hint: >-
    Your error treats all rows alike. Add up the current weights of the misses instead of counting them.
  edits:
    - old: "weights[guesses != signs].sum()"
      new: "np.mean(guesses != signs)"

a6:
  task: adaboost
  about: The learners never get the weights
  hint: >-
    Every learner was fitted with equal weights, so they all learn the same thing. Pass the weights as
    `sample_weight`, and make sure that the update does change them.
  edits:
    - old: ", sample_weight=weights"
      new: ""

a7:
  task: adaboost
  about: The vote ignores alpha
  hint: >-
    All your learners have the same say in the vote. Multiply each one's vote by its alpha.
  edits:
    - old: "score += alpha *"
      new: "score +="

a8:
  task: adaboost
  about: A logarithm in another base
  hint: >-
    Your step has the size that a base-10 or base-2 logarithm gives. Use the natural one, `np.log`, which `np.exp`
    undoes.
  edits:
    - old: "np.log("
      new: "np.log10("

a9:
  task: adaboost
  about: One round too few
  hint: >-
    Your loop runs one round too few. Check where its range starts and ends.
  edits:
    - old: "range(self.n_estimators)"
      new: "range(1, self.n_estimators)"

a10:
  task: adaboost
  about: One learner refitted every round
  hint: >-
    Every entry of `estimators_` is the last learner, because one object is fitted again and again. Make a new copy
    with `clone` inside the loop.
  edits:
    - old: "        for _round"
      new: "        shared = clone(self.estimator)\n        for _round"
    - old: "learner = clone(self.estimator)"
      new: "learner = shared"

a11:
  task: adaboost
  about: A perfect learner is mishandled
  hint: >-
    A learner with error 0 needs a case of its own, because the formula divides by zero. Keep it with a finite
    positive weight, and stop.
  edits:
    - old: " if error > 0 else 1.0"
      new: ""
    - old: "\n            if error == 0:\n                break"
      new: ""

a12:
  task: adaboost
  about: Does not drop a useless learner and stop
  hint: >-
    A learner that is no better than chance must end the training and stay out of the model. Test its error before you
    store it, and leave the loop.
  edits:
    - old: "\n            if error >= 0.5:\n                break"
      new: ""

a13:
  task: adaboost
  about: Learning rate ignored
  hint: >-
    `learning_rate` has no effect on your weights. Multiply alpha by it before the update, not only in the vote.
  edits:
    - old: "self.learning_rate * 0.5"
      new: "0.5"

a14:
  task: adaboost
  about: Weights rebuilt from the last round alone
  hint: >-
    Your new weights depend on the last learner alone, so earlier rounds are forgotten. Multiply the previous weights
    by the factor.
  edits:
    - old: "weights = weights * "
      new: "weights = "

a15:
  task: adaboost
  about: Predicts -1 and +1 whatever the labels
  hint: >-
    You return -1 and +1. Remember the two labels in `fit`, and turn the sign back into one of them.
  edits:
    - old: "self.classes_[1], self.classes_[0])"
      new: "1, -1)"

s1:
  task: samme
  about: No log(K - 1)
  hint: >-
    Your alpha lacks the term ln(K - 1). Without it, a learner needs an error below 1/2 to count, although chance is 1
    - 1/K.
  edits:
    - old: " + np.log(n_classes - 1)"
      new: ""

s2:
  task: samme
  about: log(K) for log(K - 1)
  hint: >-
    Your alpha adds ln(K). It should add ln(K - 1), which is 0 for two classes.
  edits:
    - old: "np.log(n_classes - 1)"
      new: "np.log(n_classes)"

s3:
  task: samme
  about: Stops at error 1/2 with K classes
  hint: >-
    You give up on a learner whose error is above 1/2 but still better than chance. With K classes the limit is 1 -
    1/K.
  edits:
    - old: "1 - 1 / n_classes"
      new: "0.5"

s4:
  task: samme
  about: Predicts the class's position
  hint: >-
    You return the position of the winning class. Use it as an index into the sorted labels, which need not be 0 to K
    - 1.
  edits:
    - old: "self.classes_[votes.argmax(axis=1)]"
      new: "votes.argmax(axis=1)"

s5:
  task: samme
  about: Votes with probabilities
  hint: >-
    Your learners vote with `predict_proba`. Each should give its whole alpha to the one class that it predicts.
  edits:
    - old: "(learner.predict(X)[:, None] == self.classes_)"
      new: "learner.predict_proba(X)"

m1:
  task: resampling
  about: Draws uniformly
  hint: >-
    Every row is equally likely in your draws, which makes this bagging. Give the current weights to the draw as its
    probabilities.
  edits:
    - old: "np.repeat(np.arange(len(y)), generator.multinomial(len(y), weights))"
      new: "generator.choice(len(y), len(y))"

m2:
  task: resampling
  about: Multinomial counts used as row numbers
  hint: >-
    `multinomial` tells how many times each row is drawn, and you use those counts as row numbers. Repeat each row
    that many times, or use `choice`.
  edits:
    - old: "np.repeat(np.arange(len(y)), generator.multinomial(len(y), weights))"
      new: "generator.multinomial(len(y), weights)"

m3:
  task: resampling
  about: Each drawn row kept once
  hint: >-
    You keep each drawn row only once. The repeats are what makes a heavy row count for more, so keep all N draws.
  edits:
    - old: "np.repeat(np.arange(len(y)), generator.multinomial(len(y), weights))"
      new: "np.flatnonzero(generator.multinomial(len(y), weights))"

m4:
  task: resampling
  about: Resamples and also passes the weights
  hint: >-
    You draw a sample and also pass weights to the learner, so heavy rows are favoured twice. Fit on the sample
    without `sample_weight`.
  edits:
    - old: ".fit(X[rows], signs[rows])"
      new: ".fit(X[rows], signs[rows], sample_weight=weights[rows])"

m5:
  task: resampling
  about: Error measured on the sample
  hint: >-
    You measure the error on the sample that the learner was fitted on. Measure it on all the training rows, with
    their weights.
  edits:
    - old: "weights[guesses != signs].sum()"
      new: "np.mean(guesses[rows] != signs[rows])"

m6:
  task: resampling
  about: Draws without replacement
  hint: >-
    Drawing N of N rows without replacement only shuffles them, whatever their weights. Draw with replacement.
  edits:
    - old: "np.repeat(np.arange(len(y)), generator.multinomial(len(y), weights))"
      new: "generator.choice(len(y), len(y), replace=False, p=weights)"

m7:
  task: resampling
  about: The seed is ignored
  hint: >-
    Your draws are not decided by `random_state` alone. Create a generator from `self.random_state` at the start of
    `fit`, and draw only from it.
  edits:
    - old: "default_rng(self.random_state)"
      new: "default_rng()"

m8:
  task: resampling
  about: The generator restarts every round
  hint: >-
    Your rounds reuse the same random numbers. Create the generator once, before the loop.
  edits:
    - old: "\n            rows = "
      new: "\n            generator = np.random.default_rng(self.random_state)\n            rows = "

m9:
  task: resampling
  about: Passes the weights and draws no sample
  hint: >-
    You give the weights to the learner and draw no sample. In this task the learner sees only a sample drawn with
    those weights.
  edits:
    - old: ".fit(X[rows], signs[rows])"
      new: ".fit(X, signs, sample_weight=weights)"

r1:
  task: r2
  about: A mean for the median
  hint: >-
    You average the predictions. Take their weighted median, which one wild value cannot drag along.
  edits:
    - old: "np.sort(outputs, axis=1)[np.arange(len(X)), middle]"
      new: "np.average(outputs, axis=1, weights=self.estimator_weights_)"

r2:
  task: r2
  about: Unweighted median
  hint: >-
    Your median ignores the weights. Add them up in the order of the sorted predictions, until you reach half the
    total.
  edits:
    - old: "np.sort(outputs, axis=1)[np.arange(len(X)), middle]"
      new: "np.median(outputs, axis=1)"

r3:
  task: r2
  about: Predictions sorted, weights not
  hint: >-
    You sort the predictions and leave the weights in their old order. Reorder both with the same `argsort`.
  edits:
    - old: "np.array(self.estimator_weights_)[order]"
      new: "np.tile(self.estimator_weights_, (len(X), 1))"

r4:
  task: r2
  about: Errors not divided by the largest
  hint: >-
    You use the absolute errors as losses. Divide them by the largest one, so that they lie between 0 and 1.
  edits:
    - old: "gaps / gaps.max()"
      new: "gaps"

r5:
  task: r2
  about: The update favours the easy rows
  hint: >-
    Your update shrinks the rows with large losses, as beta ** L does. Beta is below 1, so the exponent must be 1 - L.
  edits:
    - old: "beta ** (1 - losses)"
      new: "beta ** losses"

r6:
  task: r2
  about: Another function of beta as the learner's weight
  hint: >-
    You store beta, 1 / beta or ln(beta) as the learner's weight. It should be ln(1 / beta).
  edits:
    - old: "np.log(1 / beta)"
      new: "beta"

r7:
  task: r2
  about: Uniform bootstrap
  hint: >-
    Your samples ignore the weights, so no learner concentrates on the hard rows. Draw with the current weights as
    probabilities.
  edits:
    - old: ", p=weights"
      new: ""

r8:
  task: r2
  about: Unweighted average loss
  hint: >-
    Your average loss treats all rows alike. Weight each loss by the row's current weight.
  edits:
    - old: "weights @ losses"
      new: "losses.mean()"

r9:
  task: r2
  about: Does not drop a learner at average loss 1/2 and stop
  hint: >-
    At an average loss of 1/2 or more, beta is at least 1 and the learner's weight is not positive. Drop that learner,
    and stop.
  edits:
    - old: "average >= 0.5"
      new: "False"

z1:
  task: adaboost
  about: Wraps sklearn.ensemble
  hint: >-
    Write the rounds yourself. scikit-learn's ensembles are only for comparing, outside your class.
  edits:
    - old: "        self.classes_ = np.unique(y)"
      new: "        from sklearn.ensemble import AdaBoostClassifier\n\n        AdaBoostClassifier(self.estimator).fit(X, y)\n        self.classes_ = np.unique(y)"

z2:
  task: adaboost
  about: Builds its own learners
  hint: >-
    You build learners of your own. Fit copies of the one that you are given: `clone(self.estimator)`.
  edits:
    - old: "clone(self.estimator)"
      new: "DecisionTreeClassifier(max_depth=1)"

z4:
  task: adaboost
  about: A second fit keeps the old learners
  hint: >-
    A second `fit` adds to the learners of the first. Create the empty lists in `fit`, not in `__init__`.
  edits:
    - old: "        self.estimators_, self.estimator_weights_ = [], []\n"
      new: ""
    - old: "self.random_state = random_state"
      new: "self.random_state = random_state\n        self.estimators_, self.estimator_weights_ = [], []"

a1_resampling:
  task: resampling
  about: a1, in another task or form
  same_as: a1
  edits:
    - old: "0.5 * np.log"
      new: "np.log"

a2_resampling:
  task: resampling
  about: a2, in another task or form
  same_as: a2
  edits:
    - old: "\n            weights /= weights.sum()"
      new: ""
    - old: "multinomial(len(y), weights)"
      new: "multinomial(len(y), weights / weights.sum())"

a3_resampling:
  task: resampling
  about: a3, in another task or form
  same_as: a3
  edits:
    - old: "np.exp(-alpha * signs * guesses)"
      new: "np.exp(alpha * (guesses != signs))"

a4_resampling:
  task: resampling
  about: a4, in another task or form
  same_as: a4
  edits:
    - old: "exp(-alpha"
      new: "exp(alpha"

a5_resampling:
  task: resampling
  about: a5, in another task or form
  same_as: a5
  edits:
    - old: "weights[guesses != signs].sum()"
      new: "np.mean(guesses != signs)"

a7_resampling:
  task: resampling
  about: a7, in another task or form
  same_as: a7
  edits:
    - old: "score += alpha *"
      new: "score +="

a9_resampling:
  task: resampling
  about: a9, in another task or form
  same_as: a9
  edits:
    - old: "range(self.n_estimators)"
      new: "range(1, self.n_estimators)"

a11_resampling:
  task: resampling
  about: a11, in another task or form
  same_as: a11
  edits:
    - old: " if error > 0 else 1.0"
      new: ""
    - old: "\n            if error == 0:\n                break"
      new: ""

a12_resampling:
  task: resampling
  about: a12, in another task or form
  same_as: a12
  edits:
    - old: "\n            if error >= 0.5:\n                break"
      new: ""

a14_resampling:
  task: resampling
  about: a14, in another task or form
  same_as: a14
  edits:
    - old: "weights = weights * "
      new: "weights = "

a15_resampling:
  task: resampling
  about: a15, in another task or form
  same_as: a15
  edits:
    - old: "self.classes_[1], self.classes_[0])"
      new: "1, -1)"

a1_samme:
  task: samme
  about: a1, in another task or form
  same_as: a1
  edits:
    - old: "np.exp(alpha * missed)"
      new: "np.exp(alpha * (2 * missed - 1))"

a2_samme:
  task: samme
  about: a2, in another task or form
  same_as: a2
  edits:
    - old: "\n            weights /= weights.sum()"
      new: ""

a5_samme:
  task: samme
  about: a5, in another task or form
  same_as: a5
  edits:
    - old: "weights[missed].sum()"
      new: "missed.mean()"

a7_samme:
  task: samme
  about: a7, in another task or form
  same_as: a7
  edits:
    - old: "votes += alpha *"
      new: "votes +="

a12_samme:
  task: samme
  about: a12, in another task or form
  same_as: a12
  edits:
    - old: "1 - 1 / n_classes"
      new: "1"

a13_samme:
  task: samme
  about: a13, in another task or form
  same_as: a13
  edits:
    - old: "self.learning_rate * ("
      new: "("

a10_r2:
  task: r2
  about: a10, in another task or form
  same_as: a10
  edits:
    - old: "        for _round"
      new: "        shared = clone(self.estimator)\n        for _round"
    - old: "learner = clone(self.estimator)"
      new: "learner = shared"

r6_r2:
  task: r2
  about: r6, in another task or form
  same_as: r6
  edits:
    - old: "np.log(1 / beta)"
      new: "np.log(beta)"

m2_r2:
  task: r2
  about: m2, in another task or form
  same_as: m2
  edits:
    - old: "generator.choice(len(y), size=len(y), p=weights)"
      new: "generator.multinomial(len(y), weights)"

m5_r2:
  task: r2
  about: m5, in another task or form
  same_as: m5
  edits:
    - old: "weights @ losses"
      new: "losses[rows].mean()"

m7_r2:
  task: r2
  about: m7, in another task or form
  same_as: m7
  edits:
    - old: "default_rng(self.random_state)"
      new: "default_rng(42)"

m8_r2:
  task: r2
  about: m8, in another task or form
  same_as: m8
  edits:
    - old: "\n            rows = "
      new: "\n            generator = np.random.default_rng(self.random_state)\n            rows = "

z4_r2:
  task: r2
  about: z4, in another task or form
  same_as: z4
  edits:
    - old: "        self.estimators_, self.estimator_weights_ = [], []\n"
      new: ""
    - old: "self.random_state = random_state"
      new: "self.random_state = random_state\n        self.estimators_, self.estimator_weights_ = [], []"

a1_reweight:
  task: reweight
  about: a1, in another task or form
  same_as: a1
  edits:
    - old: "0.5 * np.log"
      new: "np.log"

a2_reweight:
  task: reweight
  about: a2, in another task or form
  same_as: a2
  edits:
    - old: "scaled / scaled.sum()"
      new: "scaled"

r3_weighted_median:
  task: weighted_median
  about: r3, in another task or form
  same_as: r3
  edits:
    - old: "weights[order]"
      new: "weights"

never_sorted:
  task: weighted_median
  about: Weights added up in the order given
  hint: >-
    You add up the weights in the order in which the values were given. Sort both by value first.
  edits:
    - old: "np.argsort(values)"
      new: "np.arange(len(values))"

heavy_start:
  task: adaboost
  about: The first weights are not divided by N
  hint: >-
    The weights that your first learner gets sum to more than 1. The weight of the misses is the error only when they
    sum to 1, so start each at 1/N.
  edits:
    - old: "np.full(len(y), 1 / len(y))"
      new: "np.ones(len(y))"

draws_once:
  task: resampling
  about: The first sample serves every round
  edits:
    - old: "np.repeat(np.arange(len(y)), generator.multinomial(len(y), weights))"
      new: "(first := generator.choice(len(y), len(y), p=weights)) if _round == 0 else first"
