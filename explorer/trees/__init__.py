"""One tree. Start with `impurity`, `tree`, `pruning` and `estimators`; `compiled` is the speed."""
