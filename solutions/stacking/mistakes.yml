t1:
  task: stacked_regressor
  about: Meta features are predicted in-sample
  hint: >-
    Each row is predicted by a model that was trained on it, so the target leaks into the predictions. Fit on the
    training part of each split, and predict only the rows that it holds out.
  edits:
    - {old: "self._fit_bases(X[train], y[train])", new: "self._fit_bases(X, y)"}

t1_classifier:
  task: stacked_classifier
  about: Meta features are predicted in-sample
  same_as: t1
  edits:
    - {old: "self._fit_bases(X[train], y[train])", new: "self._fit_bases(X, y)"}

t1_warm_up:
  task: out_of_fold
  about: Meta features are predicted in-sample
  same_as: t1
  edits:
    - {old: "fit(X[train], y[train])", new: "fit(X, y)"}

t2:
  task: stacked_regressor
  about: Features in fold order, y in the original order
  hint: >-
    Your predictions are joined one fold after another, while y keeps its original order. Write each fold's
    predictions back at the indices of its held-out rows.
  edits:
    - {old: "fit(features, y)", new: "fit(features[np.concatenate([test for train, test in self.cv.split(X, y)])], y)"}

t2_classifier:
  task: stacked_classifier
  about: Features in fold order, y in the original order
  same_as: t2
  edits:
    - {old: "fit(features, y)", new: "fit(features[np.concatenate([test for train, test in self.cv.split(X, y)])], y)"}

t2_warm_up:
  task: out_of_fold
  about: Features in fold order, y in the original order
  same_as: t2
  edits:
    - {old: "return predictions", new: "return predictions[np.concatenate([test for train, test in cv.split(X, y)])]"}

t3:
  task: stacked_regressor
  about: The last fold's models predict
  hint: >-
    New rows go through the models of a single fold, which never saw part of the data. After the loop, fit every base
    learner again on all rows.
  edits:
    - {old: "self.estimators_ = self._fit_bases(X, y)", new: "self.estimators_ = models"}

t3_classifier:
  task: stacked_classifier
  about: The last fold's models predict
  same_as: t3
  edits:
    - {old: "self.estimators_ = self._fit_bases(X, y)", new: "self.estimators_ = models"}

t4:
  task: stacked_classifier
  about: Hard labels as meta features
  hint: >-
    The final learner gets the classes that the base learners predict, which hide how sure they are. Give it their
    `predict_proba`, both in training and on new rows.
  edits:
    - {old: "len(self.estimators) * len(self.classes_)", new: "len(self.estimators)"}
    - old: "np.hstack([model.predict_proba(X) for model in models])"
      new: "np.column_stack([model.predict(X) for model in models])"

t4_one_hot:
  task: stacked_classifier
  about: One-hot labels as meta features
  same_as: t4
  edits:
    - {old: "model.predict_proba(X) for", new: "model.predict(X)[:, None] == self.classes_ for"}

t5:
  task: stacked_regressor
  about: Averages the bases
  hint: >-
    You average the base learners, which is voting. In stacking their answers are the final learner's features, and it
    makes the prediction.
  edits:
    - old: "self.final_estimator_.predict(self._features(self.estimators_, X))"
      new: "self._features(self.estimators_, X).mean(axis=1)"

t5_classifier:
  task: stacked_classifier
  about: Averages the bases
  same_as: t5
  edits:
    - old: "self.final_estimator_.predict_proba(self._features(self.estimators_, X))"
      new: "np.mean([model.predict_proba(X) for model in self.estimators_], axis=0)"

t6:
  task: stacked_regressor
  about: The given splitter is ignored
  hint: >-
    You make folds of your own. Take them from the splitter that you are given, with `cv.split(X, y)`.
  edits:
    - {old: "self.cv.split", new: "KFold(5).split"}

t6_classifier:
  task: stacked_classifier
  about: The given splitter is ignored
  same_as: t6
  edits:
    - {old: "self.cv.split", new: "StratifiedKFold(self.cv.get_n_splits()).split"}

t6_warm_up:
  task: out_of_fold
  about: The given splitter is ignored
  same_as: t6
  edits:
    - {old: "in cv.split", new: "in KFold(4, shuffle=True).split"}

t7:
  task: stacked_regressor
  about: The caller's estimators are fitted in place
  hint: >-
    You fit or replace the caller's own estimators. Fit a copy of each, made with `clone`, and keep the copies in an
    attribute of your own.
  edits:
    - {old: "clone(estimator)", new: "estimator"}

t7_classifier:
  task: stacked_classifier
  about: The caller's estimators are fitted in place
  same_as: t7
  edits:
    - {old: "clone(estimator)", new: "estimator"}

t7_voting:
  task: voting
  about: The caller's estimators are fitted in place
  same_as: t7
  edits:
    - {old: "clone(estimator)", new: "estimator"}

t7_warm_up:
  task: out_of_fold
  about: The caller's estimators are fitted in place
  same_as: t7
  edits:
    - {old: "clone(estimator)", new: "estimator"}

t7_final:
  task: stacked_regressor
  about: The caller's final learner is fitted in place
  same_as: t7
  edits:
    - {old: "clone(self.final_estimator)", new: "self.final_estimator"}

z1:
  task: stacked_regressor
  about: Wraps sklearn.ensemble
  hint: >-
    A class of `sklearn.ensemble` does the work. Fit the learners and combine their answers in your own code.
  edits:
    - old: "self.final_estimator_ = clone(self.final_estimator).fit(features, y)"
      new: "from sklearn.ensemble import StackingRegressor\n        self.model = StackingRegressor(self.estimators, self.final_estimator, cv=self.cv).fit(X, y)"
    - {old: "self.final_estimator_.predict(self._features(self.estimators_, X))", new: "self.model.predict(X)"}

z1_classifier:
  task: stacked_classifier
  about: Wraps sklearn.ensemble
  same_as: z1
  edits:
    - old: "self.final_estimator_ = clone(self.final_estimator).fit(features, y)"
      new: "from sklearn.ensemble import StackingClassifier\n        self.model = StackingClassifier(self.estimators, self.final_estimator, cv=self.cv).fit(X, y)"
    - old: "self.final_estimator_.predict_proba(self._features(self.estimators_, X))"
      new: "self.model.predict_proba(X)"

z1_voting:
  task: voting
  about: Wraps sklearn.ensemble
  same_as: z1
  edits:
    - old: "self.estimators_ = [clone"
      new: "from sklearn.ensemble import VotingClassifier\n        self.model = VotingClassifier(self.estimators, voting='soft').fit(X, y)\n        self.estimators_ = [clone"
    - old: "np.mean([estimator.predict_proba(X) for estimator in self.estimators_], axis=0)"
      new: "self.model.predict_proba(X)"

z2:
  task: stacked_regressor
  about: Builds its own trees
  hint: >-
    Your predictions do not come from the learners that you were given. Fit a `clone` of each one in `estimators`, and
    predict with those copies.
  edits:
    - {old: "clone(estimator)", new: "DecisionTreeRegressor(max_depth=3)"}

z2_classifier:
  task: stacked_classifier
  about: Builds its own trees
  same_as: z2
  edits:
    - {old: "clone(estimator)", new: "DecisionTreeClassifier(max_depth=3)"}

z2_voting:
  task: voting
  about: Builds its own trees
  same_as: z2
  edits:
    - {old: "clone(estimator)", new: "DecisionTreeClassifier(max_depth=3)"}

z4:
  task: voting
  about: A second fit keeps the old models
  hint: >-
    After a second `fit`, models from the first one still answer. Start the list of fitted models anew inside `fit`,
    not in `__init__`.
  edits:
    - {old: "self.estimators = estimators", new: "self.estimators = estimators\n        self.estimators_ = []"}
    - {old: "self.estimators_ = [clone", new: "self.estimators_ += [clone"}

z4_regressor:
  task: stacked_regressor
  about: A second fit keeps the old models
  same_as: z4
  edits:
    - {old: "self.estimators = estimators", new: "self.estimators = estimators\n        self.estimators_ = []"}
    - {old: "self.estimators_ = self._fit_bases(X, y)", new: "self.estimators_ += self._fit_bases(X, y)"}

z4_classifier:
  task: stacked_classifier
  about: A second fit keeps the old models
  same_as: z4
  edits:
    - {old: "self.estimators = estimators", new: "self.estimators = estimators\n        self.estimators_ = []"}
    - {old: "self.estimators_ = self._fit_bases(X, y)", new: "self.estimators_ += self._fit_bases(X, y)"}

settings_lost:
  task: voting
  about: New learners of the same class, with default settings
  hint: >-
    You build new learners from the class of the given ones, which loses their settings. `clone` keeps them.
  edits:
    - {old: "clone(estimator)", new: "type(estimator)()"}

settings_lost_regressor:
  task: stacked_regressor
  about: New learners of the same class, with default settings
  same_as: settings_lost
  edits:
    - {old: "clone(estimator)", new: "type(estimator)()"}

never_fitted:
  task: voting
  about: The learners are never fitted
  hint: >-
    You ask the learners to predict, but never fit them. They arrive unfitted: fit a copy of each in `fit`.
  edits:
    - {old: "clone(estimator).fit(X, y)", new: "clone(estimator)"}

parts_swapped:
  task: stacked_regressor
  about: Trains on the held-out rows
  hint: >-
    You train on the rows that each split holds out. `cv.split` gives the training rows first and the held-out rows
    second.
  edits:
    - {old: "for train, held_out in", new: "for held_out, train in"}

parts_swapped_classifier:
  task: stacked_classifier
  about: Trains on the held-out rows
  same_as: parts_swapped
  edits:
    - {old: "for train, held_out in", new: "for held_out, train in"}

parts_swapped_warm_up:
  task: out_of_fold
  about: Trains on the held-out rows
  same_as: parts_swapped
  edits:
    - {old: "for train, held_out in", new: "for held_out, train in"}

folds_averaged:
  task: stacked_regressor
  about: The folds' models are averaged instead of refitting
  hint: >-
    On new rows you average the models of the folds. This task asks for one more fit of each base learner, on all
    rows.
  edits:
    - old: "self.estimators_ = self._fit_bases(X, y)"
      new: "self.folds_ = [self._fit_bases(X[train], y[train]) for train, test in self.cv.split(X, y)]"
    - old: "self._features(self.estimators_, X)"
      new: "np.mean([self._features(models, X) for models in self.folds_], axis=0)"

columns_reordered:
  task: stacked_regressor
  about: New rows get their meta features in another order
  hint: >-
    The meta features come in one order in `fit` and in another when predicting. Build both tables in the same way.
  edits:
    - {old: "self.estimators_ = self._fit_bases(X, y)", new: "self.estimators_ = self._fit_bases(X, y)[::-1]"}

columns_reordered_classifier:
  task: stacked_classifier
  about: New rows get their meta features in another order
  same_as: columns_reordered
  edits:
    - {old: "self.estimators_ = self._fit_bases(X, y)", new: "self.estimators_ = self._fit_bases(X, y)[::-1]"}

one_column:
  task: stacked_classifier
  about: One probability for each base, whatever K
  hint: >-
    You keep one probability from each base learner, which is enough only for two classes. With more, keep all K
    columns.
  edits:
    - {old: "len(self.estimators) * len(self.classes_)", new: "len(self.estimators)"}
    - {old: "model.predict_proba(X) for", new: "model.predict_proba(X)[:, 1:2] for"}

passthrough:
  task: stacked_regressor
  about: X is added to the meta features
  hint: >-
    The final learner gets the columns of X. Here it sees only the base learners' answers.
  edits:
    - {old: "len(X), len(self.estimators))", new: "len(X), len(self.estimators) + X.shape[1])"}
    - {old: "for model in models])", new: "for model in models] + [X])"}

passthrough_classifier:
  task: stacked_classifier
  about: X is added to the meta features
  same_as: passthrough
  edits:
    - {old: "len(self.estimators) * len(self.classes_)", new: "len(self.estimators) * len(self.classes_) + X.shape[1]"}
    - {old: "for model in models])", new: "for model in models] + [X])"}

class_index:
  task: voting
  about: Returns the column number
  hint: >-
    You return the position of the winning class, not its label. Use that position to index the sorted labels.
  edits:
    - {old: "self.classes_[self.predict_proba(X).argmax(axis=1)]", new: "self.predict_proba(X).argmax(axis=1)"}

class_index_classifier:
  task: stacked_classifier
  about: Returns the column number
  same_as: class_index
  edits:
    - {old: "self.classes_[self.predict_proba(X).argmax(axis=1)]", new: "self.predict_proba(X).argmax(axis=1)"}

class_index_warm_up:
  task: majority_vote
  about: Returns the column number
  same_as: class_index
  edits:
    - {old: "labels[votes.argmax(axis=1)]", new: "votes.argmax(axis=1)"}

unsorted_labels:
  task: voting
  about: Labels in order of appearance
  hint: >-
    You find the right column but give it another class's label. The columns follow the sorted labels, which
    `np.unique(y)` gives.
  edits:
    - {old: "np.unique(y)", new: "np.array(list(dict.fromkeys(y)))"}

unsorted_labels_classifier:
  task: stacked_classifier
  about: Labels in order of appearance
  same_as: unsorted_labels
  edits:
    - {old: "np.unique(y)", new: "np.array(list(dict.fromkeys(y)))"}

hard_vote:
  task: voting
  about: predict counts votes
  hint: >-
    Your `predict` counts the base learners' votes. It should return the label to which your `predict_proba` gives the
    most.
  edits:
    - old: "self.classes_[self.predict_proba(X).argmax(axis=1)]"
      new: "self.classes_[sum(e.predict(X)[:, None] == self.classes_ for e in self.estimators_).argmax(axis=1)]"

summed:
  task: voting
  about: Probabilities are summed
  hint: >-
    You add the probabilities up, so a row sums to more than 1. Divide by the number of estimators.
  edits:
    - {old: "np.mean(", new: "np.sum("}

wrong_divisor:
  task: voting
  about: Divides by the number of classes
  hint: >-
    You divide the sum by the length of the wrong axis. Divide by the number of estimators.
  edits:
    - old: "np.mean([estimator.predict_proba(X) for estimator in self.estimators_], axis=0)"
      new: "np.sum([estimator.predict_proba(X) for estimator in self.estimators_], axis=0) / len(self.classes_)"

vote_shares:
  task: voting
  about: Shares of the hard votes
  hint: >-
    You return the share of the estimators that vote for each class. A soft vote averages their `predict_proba`.
  edits:
    - {old: "estimator.predict_proba(X) for", new: "estimator.predict(X)[:, None] == self.classes_ for"}

one_voter:
  task: voting
  about: Only the last estimator counts
  hint: >-
    Only one estimator reaches your result. Check that your loop keeps every fitted model and adds up all their
    probabilities.
  edits:
    - {old: "in self.estimators_]", new: "in self.estimators_[-1:]]"}

multiplied:
  task: voting
  about: Probabilities are multiplied
  hint: >-
    You multiply the probabilities, so that any one estimator can veto a class. Take their arithmetic mean.
  edits:
    - {old: "np.mean(", new: "np.prod("}

running_mean:
  task: voting
  about: Each estimator is averaged with the result so far
  hint: >-
    You average two at a time, which gives the last estimator half the say. Add them all up and divide once.
  edits:
    - old: "return np.mean([estimator.predict_proba(X) for estimator in self.estimators_], axis=0)"
      new: "first, *rest = [estimator.predict_proba(X) for estimator in self.estimators_]\n        for table in rest:\n            first = (first + table) / 2\n        return first"

median_label:
  task: majority_vote
  about: The median label
  hint: >-
    You take the median of the labels, but labels are names, not quantities. Count the votes for each one.
  edits:
    - {old: "labels[votes.argmax(axis=1)]", new: "np.median(predictions, axis=0)"}

first_seen_wins:
  task: majority_vote
  about: A tie goes to the first label seen
  hint: >-
    Your ties go to the label that appears first. They should go to the smallest of the tied labels.
  edits:
    - {old: "labels[votes.argmax(axis=1)]", new: "[max(column, key=list(column).count) for column in predictions.T]"}

no_return:
  task: voting
  about: fit returns nothing
  edits:
    - {old: "self.estimators]\n        return self", new: "self.estimators]"}

own_final:
  task: stacked_regressor
  about: A linear regression replaces the given final learner
  edits:
    - {old: "clone(self.final_estimator)", new: "LinearRegression()"}

three_bases:
  task: stacked_regressor
  about: Works only with three learners
  edits:
    - {old: "len(self.estimators)", new: "3"}

split_without_y:
  task: stacked_classifier
  about: The splitter does not get y
  edits:
    - {old: "self.cv.split(X, y)", new: "self.cv.split(X)"}

median_probability:
  task: voting
  about: The median of the probabilities
  edits:
    - {old: "np.mean(", new: "np.median("}

unsorted_columns:
  task: voting
  about: Probability columns in reverse order
  hint: Your probabilities are right, but their columns are in another order. They should follow the sorted labels.
  edits:
    - {old: "axis=0)", new: "axis=0)[:, ::-1]"}
    - {old: "np.unique(y)", new: "np.unique(y)[::-1]"}

unsorted_columns_classifier:
  task: stacked_classifier
  about: The final learner's classes are coded in reverse order
  same_as: unsorted_columns
  edits:
    - {old: "fit(features, y)", new: "fit(features, -y)"}
    - {old: "np.unique(y)", new: "np.unique(y)[::-1]"}

t5_without_final:
  task: stacked_regressor
  about: Averages the bases, with no folds and no final learner
  same_as: t5
  edits:
    - {old: "self.cv.split(X, y)", new: "[]"}
    - {old: "clone(self.final_estimator).fit(features, y)", new: "None"}
    - old: "self.final_estimator_.predict(self._features(self.estimators_, X))"
      new: "sum(model.predict(X) for model in self.estimators_) / len(self.estimators_)"

t5_labels:
  task: stacked_classifier
  about: Only predict averages the bases
  same_as: t5
  edits:
    - {old: "self.predict_proba(X).argmax", new: "sum(model.predict_proba(X) for model in self.estimators_).argmax"}

t6_rebuilt:
  task: stacked_regressor
  about: A shuffled KFold with the given splitter's size and seed
  same_as: t6
  edits:
    - {old: "self.cv.split", new: "KFold(self.cv.n_splits, shuffle=True, random_state=self.cv.random_state).split"}

split_without_y_warm_up:
  task: out_of_fold
  about: The splitter does not get y
  edits:
    - {old: "in cv.split(X, y)", new: "in cv.split(X)"}

split_without_y_regressor:
  task: stacked_regressor
  about: The splitter does not get y
  edits:
    - {old: "self.cv.split(X, y)", new: "self.cv.split(X)"}

truncated:
  task: out_of_fold
  about: Predictions are stored in an array of y's type
  hint: >-
    Your out-of-fold values are all whole numbers, and the learners' answers are not. Check that you store those
    answers, and in an array of floats: one of integers, such as `np.zeros_like(y)` for an integer y, drops the decimals.
  edits:
    - {old: "np.zeros(len(X))", new: "np.zeros_like(y)"}

truncated_regressor:
  task: stacked_regressor
  about: Meta features are stored in an array of y's type
  same_as: truncated
  edits:
    - {old: "len(self.estimators)))", new: "len(self.estimators)), dtype=y.dtype)"}

truncated_classifier:
  task: stacked_classifier
  about: Meta features are stored in an array of y's type
  same_as: truncated
  edits:
    - {old: "len(self.classes_)))", new: "len(self.classes_)), dtype=y.dtype)"}

labels_from_zero:
  task: stacked_classifier
  about: The number of classes is the largest label plus 1
  hint: >-
    Your `fit` runs when the labels are 0, 1, 2..., but fails on the same data with other labels. A label is neither a
    column number nor a count: `np.unique(y)` gives the K labels in the order of the columns.
  edits:
    - {old: "* len(self.classes_)", new: "* (y.max() + 1)"}
