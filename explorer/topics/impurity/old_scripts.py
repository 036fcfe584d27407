"""To be folded into its lessons."""

from explorer.fitted.impurity import Counts


def impurity_script(counts: Counts, splits: list[tuple[Counts, Counts]], unit: str) -> str:
    base = ", base=2" if unit == "bits" else ""
    lines = [
        "import explorer",
        "",
        f"counts = {list(counts)}",
        'print("Gini", explorer.gini(counts))',
        f'print("entropy, {unit}", explorer.entropy(counts{base}))',
        'print("misclassification", explorer.misclassification(counts))',
    ]
    if splits:
        in_bits = " / math.log(2)" * (unit == "bits")
        lines[:0] = ["import math", ""] if in_bits else []
        lines += [
            "",
            f"for children in {[[list(child) for child in split] for split in splits]}:",
            "    print(children)",
            '    print("  Gini", explorer.gain(children, "gini"))',
            f'    print("  entropy, {unit}", explorer.gain(children, "entropy"){in_bits})',
            '    print("  misclassification", explorer.gain(children, "misclassification"))',
        ]
    return "\n".join(lines)
