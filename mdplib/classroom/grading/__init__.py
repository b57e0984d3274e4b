"""Grade a class. Students' code runs in a sandbox, and only plain data comes out of it."""
