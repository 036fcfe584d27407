"""What the pages say: sentences, worked arithmetic, formulas and scripts."""
