"""What goes through the whole subject: the tour, and practice."""
