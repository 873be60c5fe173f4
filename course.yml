# Every key is listed in autograder's manual, in docs/course-file.md.
title: Ensemble methods
language: en  # or es; run `autograder build` after changing it
timezone: America/Bogota
scale: {max: 5, decimals: 1}
# Students' code runs on Colab's versions. For others, name a requirements file:
# environment: requirements.txt
# late: {percent_per_day: 10, grace_minutes: 15}

# A due date and extensions go under an assignment's name:
#   adaboost:
#     due: 2027-03-09 23:59
#     extensions: {"1001": 2027-03-12 23:59}
assignments:
  adaboost:
  gradient_boosting:
  stacking:
  modern_boosting:
