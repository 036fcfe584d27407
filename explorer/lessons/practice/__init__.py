"""Seeded pencil-and-paper questions, whose answers come from the engine."""
