from_variance:
  task: standardise
  about: The root of the variance
  edits:
    - {old: "X.std(axis=0)", new: "np.sqrt(X.var(axis=0))"}
