"""One tree: impurity, the search for a split, growth, rules and regions."""
