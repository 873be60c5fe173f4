whole_table:
  task: standardise
  about: One mean and one deviation for the whole table
  hint: You standardised the table as a whole. Pass `axis=0` to treat each column on its own.
  edits:
    - {old: "X.mean(axis=0)) / X.std(axis=0)", new: "X.mean()) / X.std()"}

sample_deviation:
  task: standardise
  about: Divides by N - 1
  hint: Your deviation divides by N - 1, as pandas does by default. Here it divides by N.
  edits:
    - {old: "X.std(axis=0)", new: "X.std(axis=0, ddof=1)"}
