"""What the pages put on the stage: their panels, toolbars, and what each click does."""
