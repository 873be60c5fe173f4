"""AdaBoost by weights and by resampling, SAMME and AdaBoost.R2."""
