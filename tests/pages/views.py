"""A link to every lesson of every page with data, in each of its modes."""

_LINKS = """
data
grow?step=99999 grow?turn=true&algorithm=id3 grow?algorithm=ratio&order=level&tab=rules
partitions?shade=probability partitions?lesson=point partitions?lesson=rotate
partitions?lesson=rotate&axes=lda partitions?lesson=rotate&axes=pca partitions?lesson=instability
partitions?lesson=instability&vary=criteria
pruning?search=greedy pruning?lesson=validate pruning?lesson=hand pruning?lesson=early
pruning?lesson=early&rule=gain pruning?tab=methods
regression regression?view=map regression?view=surface regression?lesson=lines&smooth=true
regression?lesson=twins regression?lesson=bias
forest?tab=tree forest?recipe=tree&features=all forest?lesson=features forest?lesson=importance
forest?lesson=importance&add=copy
boosting boosting?lesson=gradient boosting?lesson=rates boosting?lesson=dependence
histogram histogram?lesson=categories histogram?lesson=leaves histogram?lesson=leaves&cards=true
compare compare?lesson=scores compare?lesson=tuning compare?lesson=rules compare?lesson=peers
"""
VIEWS = _LINKS.split()

_LESSONS = {
    "impurity": "node splits why",
    "partitions": "regions point rotate instability",
    "pruning": "penalty validate hand early",
    "regression": "means lines twins bias",
    "forest": "trees features importance",
    "boosting": "adaboost gradient rates dependence",
    "histogram": "bins categories leaves time",
    "compare": "shapes scores tuning rules peers",
}
LESSONS = ["data", "grow?step=4", "grow?turn=true", "practice?topic=cut", "tour?stop=cart&beat=2"]
LESSONS += [f"{page}?lesson={name}" for page, names in _LESSONS.items() for name in names.split()]
