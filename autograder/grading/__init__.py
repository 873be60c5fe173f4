"""From a submission's work to its Result: trusted pytest checks question the confined notebook."""
