"""Many trees together: forests, AdaBoost and gradient boosting."""
