v1:
  task: samme
  about: Half alpha with the symmetric update
  edits:
    - old: "self.learning_rate * ("
      new: "0.5 * self.learning_rate * ("
    - old: "np.exp(alpha * missed)"
      new: "np.exp(alpha * (2 * missed - 1))"

full_alpha:
  task: adaboost
  about: Full alpha with the misses-only update
  edits:
    - old: "0.5 * np.log"
      new: "np.log"
    - old: "np.exp(-alpha * signs * guesses)"
      new: "np.exp(alpha * (guesses != signs))"

v2:
  task: adaboost
  about: Unnormalised weights, error divided by their sum
  edits:
    - old: "\n            weights /= weights.sum()"
      new: ""
    - old: "weights[guesses != signs].sum()"
      new: "weights[guesses != signs].sum() / weights.sum()"

v3:
  task: adaboost
  about: Weights that sum to N
  edits:
    - old: "np.full(len(y), 1 / len(y))"
      new: "np.ones(len(y))"
    - old: "weights /= weights.sum()"
      new: "weights /= weights.mean()"
    - old: "weights[guesses != signs].sum()"
      new: "weights[guesses != signs].sum() / len(y)"

v4:
  task: adaboost
  about: Shrinks the hits instead
  edits:
    - old: "np.exp(-alpha * signs * guesses)"
      new: "np.exp(-2 * alpha * (guesses == signs))"

v5:
  task: adaboost
  about: 1e-10 inside the logarithm
  edits:
    - old: "/ error) if error > 0 else 1.0"
      new: "/ (error + 1e-10))"

v6:
  task: samme
  about: deepcopy, and a new seed for each learner
  edits:
    - old: "clone(self.estimator)"
      new: "deepcopy(self.estimator).set_params(random_state=_round + 1)"

v7:
  task: samme
  about: Ties go to the last class
  edits:
    - old: "self.classes_[votes.argmax(axis=1)]"
      new: "self.classes_[::-1][votes[:, ::-1].argmax(axis=1)]"

v8:
  task: resampling
  about: choice instead of multinomial
  edits:
    - old: "np.repeat(np.arange(len(y)), generator.multinomial(len(y), weights))"
      new: "generator.choice(len(y), size=len(y), p=weights)"

v9:
  task: resampling
  about: Counts passed as sample_weight
  edits:
    - old: ".fit(X[rows], signs[rows])"
      new: ".fit(X, signs, sample_weight=np.bincount(rows, minlength=len(y)))"

v10:
  task: r2
  about: Multinomial draws
  edits:
    - old: "generator.choice(len(y), size=len(y), p=weights)"
      new: "np.repeat(np.arange(len(y)), generator.multinomial(len(y), weights))"

v11:
  task: r2
  about: Strictly more than half the weight
  edits:
    - old: "running >= running"
      new: "running > running"

v12:
  task: r2
  about: All the learners' weights rescaled
  edits:
    - old: "        return self\n"
      new: "        self.estimator_weights_ = np.array(self.estimator_weights_) / sum(self.estimator_weights_)\n        return self\n"

text_labels:
  task: samme
  about: The learners get the labels as text, in which 12 sorts before 3
  edits:
    - old: "fit(X, y, sample_weight"
      new: "fit(X, y.astype(str), sample_weight"
    - old: "learner.predict(X) != y"
      new: "learner.predict(X) != y.astype(str)"
    - old: "== self.classes_)"
      new: "== self.classes_.astype(str))"
