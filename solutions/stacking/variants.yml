v28:
  task: stacked_regressor
  about: Features and y both in fold order
  edits:
    - old: "self.final_estimator_ = clone(self.final_estimator).fit(features, y)"
      new: "order = np.concatenate([test for train, test in self.cv.split(X, y)])\n        self.final_estimator_ = clone(self.final_estimator).fit(features[order], y[order])"

v28_classifier:
  task: stacked_classifier
  about: Features and y both in fold order
  edits:
    - old: "self.final_estimator_ = clone(self.final_estimator).fit(features, y)"
      new: "order = np.concatenate([test for train, test in self.cv.split(X, y)])\n        self.final_estimator_ = clone(self.final_estimator).fit(features[order], y[order])"

cross_val_predict:
  task: stacked_regressor
  about: The folds are left to cross_val_predict
  edits:
    - old: "self.final_estimator_ = clone(self.final_estimator).fit(features, y)"
      new: "features = np.column_stack([cross_val_predict(e, X, y, cv=self.cv) for name, e in self.estimators])\n        self.final_estimator_ = clone(self.final_estimator).fit(features, y)"
    - {old: "for train, held_out in self.cv.split(X, y):", new: "for train, held_out in []:"}

cross_val_predict_classifier:
  task: stacked_classifier
  about: The folds are left to cross_val_predict
  edits:
    - old: "self.final_estimator_ = clone(self.final_estimator).fit(features, y)"
      new: "features = np.hstack([cross_val_predict(e, X, y, cv=self.cv, method='predict_proba') for n, e in self.estimators])\n        self.final_estimator_ = clone(self.final_estimator).fit(features, y)"
    - {old: "for train, held_out in self.cv.split(X, y):", new: "for train, held_out in []:"}

cross_val_predict_warm_up:
  task: out_of_fold
  about: The folds are left to cross_val_predict
  edits:
    - {old: "return predictions", new: "return cross_val_predict(estimator, X, y, cv=cv)"}

bases_reversed:
  task: stacked_regressor
  about: The bases in reverse order
  edits:
    - {old: "for model in models]", new: "for model in models[::-1]]"}

bases_reversed_classifier:
  task: stacked_classifier
  about: The bases in reverse order
  edits:
    - {old: "for model in models]", new: "for model in models[::-1]]"}

grouped_by_class:
  task: stacked_classifier
  about: Meta features grouped by class, not by base
  edits:
    - old: "np.hstack([model.predict_proba(X) for model in models])"
      new: "np.dstack([model.predict_proba(X) for model in models]).reshape(len(X), -1)"

second_column:
  task: stacked_classifier
  about: Only the second column for two classes
  edits:
    - old: "len(self.estimators) * len(self.classes_)"
      new: "len(self.estimators) * (1 if len(self.classes_) == 2 else len(self.classes_))"
    - old: "model.predict_proba(X) for"
      new: "model.predict_proba(X)[:, 1:] if len(self.classes_) == 2 else model.predict_proba(X) for"

first_column:
  task: stacked_classifier
  about: Only the first column for two classes
  edits:
    - old: "len(self.estimators) * len(self.classes_)"
      new: "len(self.estimators) * (1 if len(self.classes_) == 2 else len(self.classes_))"
    - old: "model.predict_proba(X) for"
      new: "model.predict_proba(X)[:, :1] if len(self.classes_) == 2 else model.predict_proba(X) for"

index_labels:
  task: voting
  about: The learners get class indices
  edits:
    - {old: "self.classes_ = np.unique(y)", new: "self.classes_, y = np.unique(y, return_inverse=True)"}

index_labels_classifier:
  task: stacked_classifier
  about: The learners get class indices
  edits:
    - {old: "self.classes_ = np.unique(y)", new: "self.classes_, y = np.unique(y, return_inverse=True)"}

deep_copies:
  task: voting
  about: deepcopy instead of clone
  edits:
    - {old: "clone(estimator)", new: "deepcopy(estimator)"}

deep_copies_regressor:
  task: stacked_regressor
  about: deepcopy instead of clone
  edits:
    - {old: "clone(estimator)", new: "deepcopy(estimator)"}

deep_copies_classifier:
  task: stacked_classifier
  about: deepcopy instead of clone
  edits:
    - {old: "clone(estimator)", new: "deepcopy(estimator)"}

deep_copies_warm_up:
  task: out_of_fold
  about: deepcopy instead of clone
  edits:
    - {old: "clone(estimator)", new: "deepcopy(estimator)"}

single_precision:
  task: stacked_regressor
  about: Meta features in float32
  edits:
    - {old: "len(self.estimators)))", new: "len(self.estimators)), dtype=np.float32)"}

single_precision_classifier:
  task: stacked_classifier
  about: Meta features in float32
  edits:
    - {old: "len(self.classes_)))", new: "len(self.classes_)), dtype=np.float32)"}

final_labels:
  task: stacked_classifier
  about: predict is the final learner's own
  edits:
    - old: "self.classes_[self.predict_proba(X).argmax(axis=1)]"
      new: "self.final_estimator_.predict(self._features(self.estimators_, X))"

ties_to_last:
  task: voting
  about: A tie goes to the last label
  edits:
    - old: "self.classes_[self.predict_proba(X).argmax(axis=1)]"
      new: "self.classes_[::-1][self.predict_proba(X)[:, ::-1].argmax(axis=1)]"

column_output:
  task: stacked_regressor
  about: Predictions of shape (N, 1)
  edits:
    - old: "self.final_estimator_.predict(self._features(self.estimators_, X))"
      new: "self.final_estimator_.predict(self._features(self.estimators_, X))[:, None]"

counted_by_column:
  task: majority_vote
  about: One count for each column
  edits:
    - {old: "labels[votes.argmax(axis=1)]", new: "[np.bincount(column).argmax() for column in predictions.T]"}

final_scored_after:
  task: stacked_regressor
  about: The final learner is also cross-validated, after its fit
  edits:
    - old: "return self\n"
      new: "self.report_ = cross_val_predict(self.final_estimator, features, y, cv=self.cv)\n        return self\n"

final_scored_after_classifier:
  task: stacked_classifier
  about: The final learner is also cross-validated, after its fit
  edits:
    - old: "return self\n"
      new: "self.report_ = cross_val_predict(self.final_estimator, features, y, cv=self.cv)\n        return self\n"

baselines:
  task: stacked_regressor
  about: Spare copies of every learner are fitted on other data, before and after
  edits:
    - old: "features = np.zeros("
      new: "self.chance_ = self._fit_bases(X, y[::-1])\n        features = np.zeros("
    - old: "return self\n"
      new: "self.others_ = [clone(self.final_estimator).fit(X, y), *self._fit_bases(features, y)]\n        return self\n"
