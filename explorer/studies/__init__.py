"""What the pages measure, apart from how they draw or describe it."""
