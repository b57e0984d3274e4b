"""Right answers and known mistakes, a module for each sheet. Spoilers within."""
