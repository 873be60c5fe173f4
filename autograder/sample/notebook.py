# %% [markdown]
# # Standardising features
#
# Many models compare features with one another, which is fair only when they share a scale.

# %% tags=["setup"]
import numpy as np

# %% [markdown]
# Standardising a column subtracts its mean $\mu$ and divides by its standard deviation $\sigma$:
#
# $$z = \frac{x - \mu}{\sigma}, \qquad \sigma^2 = \frac{1}{N} \sum_{i=1}^N (x_i - \mu)^2$$


# %% Standardise each column task="standardise" points=8
def standardise(X):
    """Return X, of shape (N, d), with each column at mean 0 and standard deviation 1. Do not change X itself."""
    # BEGIN SOLUTION
    return (X - X.mean(axis=0)) / X.std(axis=0)
    # END SOLUTION


# %%
with self_check("standardise"):
    result = standardise(np.array([[1.0, 10.0], [3.0, 30.0]]))
    assert np.allclose(result, [[-1, -1], [1, 1]]), _("Each column should become -1, 1.")

# %% Test data [markdown] question="test_data" points=2
# Whose mean and standard deviation should standardise the test data, and why?
# BEGIN SOLUTION
# The training data's. The model must see both on one scale, and nothing may be learned from the test data.
# END SOLUTION
